// dotnet run --project csharp/Tests -- PROGRAM tests/requests.json, where PROGRAM is the mazewright program.

using Mazewright.Tests;

SameAsTheProgram.Run(args[0], args[1]);
BadInput.Run();
Games.Run();
Console.WriteLine($"{Assert.Count} checks passed");
