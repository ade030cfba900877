//! The quick, seeded form of the fuzz targets: good files are damaged at random, and nothing may panic.

use mazewright::*;

use crate::missing_features::is_built;
use crate::oracle::*;

fn samples() -> Vec<Vec<u8>> {
    let level = Generator::new(Algorithm::Prim, 4, 3).ends(Ends::Border).generate().unwrap();
    let formats = OutputFormat::ALL.iter().filter(|format| !matches!(format, OutputFormat::Pdf | OutputFormat::Png));
    let mut samples: Vec<Vec<u8>> =
        formats.filter(|&&format| is_built(format)).map(|&format| written(&level, format)).collect();
    if is_built(OutputFormat::Png) {
        let mut png = Vec::new();
        Writer::new(OutputFormat::Png).cell_pixels(5).write(&level, &mut png).unwrap();
        let mut bmp = std::io::Cursor::new(Vec::new());
        image::load_from_memory(&png).unwrap().write_to(&mut bmp, image::ImageFormat::Bmp).unwrap();
        samples.extend([png, bmp.into_inner()]);
    }
    if is_built(OutputFormat::Json) {
        let circle = Generator::new(Algorithm::Prim, 5, 5).shape(Shape::Circle).generate().unwrap();
        samples.push(written(&circle, OutputFormat::Json));
    }
    samples.push(vec![15; 256]);
    let texts = [
        "Title\n3 3\n1,0,1\n1,2,1\n1,3,1\n\nnote",
        "■ S ■\n■ □ ■\n■ G ■",
        " _ _\n|S_ |\n|_G_|",
        "0 0 0 1 1 1\n0 1 0 1 0 1\n0 2 1 1 0 1\n1 0 0 1 1 1\n1 1 0 1 0 1\n1 2 1 1 0 1",
        "version 1\n0\ta.map\t9\t9\t1\t2\t3\t4\t5.0",
        "(0,0) -> (0,1)",
        r#"{"steps": 1, "path": [[0, 0], [0, 1]]}"#,
    ];
    samples.into_iter().chain(texts.map(Vec::from)).collect()
}

#[test]
fn damaged_files_never_panic() {
    let (samples, mut rng, mut still_read) = (samples(), Random::new(6, 0), 0);
    for round in 0..30_000 {
        let mut bytes = samples[round % samples.len()].clone();
        for _ in 0..=rng.below(3) {
            let donor =
                &samples[if rng.coin() { round % samples.len() } else { rng.below(samples.len() as u32) as usize }];
            let (at, from) = (rng.below(bytes.len() as u32) as usize, rng.below(donor.len() as u32) as usize);
            let (removed, added) =
                (at..bytes.len().min(at + rng.below(4) as usize), from..donor.len().min(from + rng.below(4) as usize));
            bytes.splice(removed, donor[added].iter().copied());
            bytes.truncate(if rng.below(20) == 0 { at } else { usize::MAX });
        }
        let format = InputFormat::ALL[rng.below(InputFormat::ALL.len() as u32) as usize];
        let reader = if rng.below(4) == 0 { Reader::new().format(format) } else { Reader::new() };
        let _ = (Trips::read(&bytes), reader.read_mask(&bytes), reader.read_route(&bytes, (0, 0)));
        if let Ok(reading) = reader.read(&bytes) {
            // Whatever is read must be fit to use.
            let level = reading.into_level().likeliest();
            Stats::of(&level).unwrap_or_else(|error| panic!("{error}: {}", String::from_utf8_lossy(&bytes)));
            #[cfg(feature = "json")]
            assert_eq!(text_of(&level, OutputFormat::Json).parse::<Level>().unwrap(), level);
            still_read += 1;
        }
    }
    assert!((1000..29_000).contains(&still_read));
}
