//! The trainer and the benchmarks of Taquin's image reader. Not shipped.

mod bench;
mod draw;
mod train;

use clap::Parser;

#[derive(Parser)]
enum Command {
    /// Count how many drawn images are read exactly
    Bench(bench::Args),
    Try {
        files: Vec<String>,
    },
    /// Train the networks that find and read numbers
    Train(train::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Bench(args) => bench::run(&args),
        Command::Try { files } => {
            for f in files {
                let t = std::time::Instant::now();
                let im: Vec<_> = f
                    .split(',')
                    .map(|f| taquin_vision::Raster::decode(&std::fs::read(f).unwrap()).unwrap())
                    .collect();
                match taquin_vision::read(&im[0], im.get(1), Default::default()) {
                    Ok(r) => println!(
                        "{f}\t{}\t{:?} {:?} pic={:?} {:.2?}",
                        r.tiles
                            .chunks(r.shape.1)
                            .map(|r| r.iter().map(|t| t.to_string()).collect::<Vec<_>>().join(" "))
                            .collect::<Vec<_>>()
                            .join("/"),
                        r.doubtful,
                        r.nearest.map(|s| s.margin),
                        (r.picture.is_some(), &r.goal),
                        t.elapsed()
                    ),
                    Err(e) => println!("{f}\tnone\t{e} {:.2?}", t.elapsed()),
                }
            }
            Ok(())
        }
        Command::Train(args) => train::run(&args),
    }
}
