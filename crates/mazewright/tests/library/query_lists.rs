//! Lists of queries as people and spreadsheets save them.

use mazewright::*;

#[test]
fn the_columns_go_by_their_names() {
    for (text, length, warnings) in [
        ("start_x,goal_x,start_y,goal_y\n1,3,2,4", None, 0),
        ("id,sx,sy,gx,gy\n9,1,2,3,4", None, 0),
        ("sx,sy,gx,gy,id\n1,2,3,4,9", None, 0),
        (",From X,From Y,To X,To Y,Optimal length\n0,1.0,2.0,3.00,4.0,5.5", Some(5.5), 0),
        ("\tstart_row\tstart_col\tgoal_row\tgoal_col\n0\t2\t1\t4\t3", None, 0),
        ("My trips\n# x2 y2 x1 y1\n3 4 1 2", None, 0),
        ("# gx gy sx sy\n3,4,1,2", None, 0),
        ("#,gx,gy,sx,sy\n9,3,4,1,2", None, 0),
        ("x0;y0;x1;y1;best\n1;2;3;4;6", Some(6.0), 0),
        ("x,y,x.1,y.1\n1,2,3,4", None, 0),
        ("y,x,y,x\n2,1,4,3", None, 0),
        ("Ziel X,Ziel Y,Start X,Start Y\n3,4,1,2", None, 0),
        ("goal,start\n\"(3, 4)\",\"(1, 2)\"", None, 0),
        ("goal,start\n\"3,4\",\"1,2\"", None, 0),
        ("\"(1,2)\",\"(3,4)\"", None, 0),
        ("(1,2);(3,4)", None, 0),
        ("(1, 2), (3, 4)", None, 0),
        ("speed,sx,sy,gx,gy,cost\n7,1,2,3,4,", None, 1),
        ("sx,sy,gx,gy,speed\n1,2,3,4,7", None, 1),
        ("name,sx,sy,gx,gy\n\"Smith, J; \"\"7,7\"\"\n8,8,8,8\",1,2,3,4", None, 0),
        ("sep=;\nsx;sy;gx;gy;length\n1,0;2,0;3,0;4,0;2,828", Some(2.828), 0),
        ("Trips of level 3, 2024\n,,,,\n,1,2,3,4\nTotal,,,,1", None, 0),
        ("name,sx,sy,gx,gy,length\nAda,1,2,3,4,NA\nTotal,1,2,3,4,0", None, 0),
        ("Queries for the maze\n1 2  3\t 4", None, 0),
        ("0\tyard.map\t9\t8\t1\t2\t3\t4\t3", Some(3.0), 0),
    ] {
        let read = Trips::read(text.as_bytes()).unwrap_or_else(|error| panic!("{text}: {error}"));
        let trips: Vec<_> = read.trips.iter().map(|trip| (trip.start, trip.goal, trip.length)).collect();
        let wanted = vec![(Point::new(1, 2), Point::new(3, 4), length)];
        assert_eq!((trips, read.warnings.len()), (wanted, warnings), "{text}");
    }
}

#[test]
fn a_row_keeps_its_line_below_a_field_of_several() {
    let text = "name,sx,sy,gx,gy\r\n\"a\r\nb\",1,2,3,4\r\n\r\nname,sx,sy,gx,gy\r\nc,1,2,3,4\r\n";
    let lines: Vec<usize> = Trips::read(text.as_bytes()).unwrap().trips.iter().map(|trip| trip.line).collect();
    assert_eq!(lines, [2, 6]);
}

#[test]
fn nothing_that_could_change_an_answer_is_guessed() {
    for (text, line, cause) in [
        ("a,b,c,d\n1,2,3,4", 1, "header does not say"),
        ("i1 j1 i2 j2\n1 2 3 4", 1, "header does not say"),
        ("id,a,b,c,d\n9,1,2,3,4", 1, "header does not say"),
        ("sy,sx,p,q\n1,2,3,4", 1, "header does not say"),
        ("sx,sy,gx,gy,cost,distance\n1,2,3,4,5,6", 1, "the length may be"),
        ("sx,sy,gx,gy\n1.5,2,3,4", 2, "not a whole number"),
        ("sx sy gx gy\n\"1\" 1 2 3 4", 2, "5 fields"),
        ("1,2,3,4,\"1,234\"", 1, "not a plain number"),
        ("sx,sy,gx,gy,name\n1,2,3,4,\"Ada\n5,6,7,8,Bo", 2, "not closed"),
        (",0,1,2,3\n0,1,2,3,4", 2, "another column"),
        ("1,2,3,4\noops\n1,2,3,4", 2, "1 fields"),
        ("1,2,3,4\n1,2", 2, "2 fields"),
        ("no queries here", 1, "no query"),
    ] {
        let error = Trips::read(text.as_bytes()).expect_err(text);
        assert!(error.place() == Some(Place::Line(line)) && error.cause().contains(cause), "{text}: {error}");
    }
}

#[test]
fn a_row_with_a_word_in_one_field_is_refused_wherever_it_stands() {
    for (text, line) in
        [("sx,sy,gx,gy\nabout 0,0,3,0\n0,2,3,2", 2), ("about 0,0,3,0\n0,2,3,2", 1), ("0;2;3;2\nabout 0;0;3;0", 2)]
    {
        let refusal = Trips::read(text.as_bytes()).expect_err(text);
        assert_eq!(refusal.place(), Some(Place::Line(line)), "{text}: {refusal}");
    }
}
