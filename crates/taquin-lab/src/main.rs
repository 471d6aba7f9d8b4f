//! Taquin's benchmarks and its trainer. Not shipped.

mod bench;
mod train;

use clap::Parser;

#[derive(Parser)]
enum Command {
    /// Run a benchmark
    #[command(subcommand)]
    Bench(bench::Command),
    /// Train the beam's weights
    Train(train::Args),
    Eval {
        net: String,
        side: usize,
        width: usize,
        count: u64,
    },
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Bench(command) => bench::run(&command),
        Command::Train(args) => train::run(&args),
        Command::Eval { net, side, width, count } => {
            use taquin::training::*;
            let n = Network::from_bytes(&std::fs::read(&net)?).unwrap();
            let t = std::time::Instant::now();
            let r: Vec<f64> = (0..count)
                .filter_map(|s| {
                    play(
                        &n,
                        Lesson {
                            size: taquin::Size::new(side, side).unwrap(),
                            blank_home: 0,
                            metric: if std::env::var("MULTI").is_ok() {
                                taquin::Metric::Multi
                            } else {
                                taquin::Metric::Single
                            },
                            width,
                            rivals: 0,
                        },
                        s,
                    )
                    .ratio
                })
                .collect();
            println!(
                "{net} {side} w{width}: {:.4} fail {} {:.1} ms",
                r.iter().sum::<f64>() / r.len() as f64,
                count - r.len() as u64,
                t.elapsed().as_secs_f64() * 1e3 / count as f64
            );
            Ok(())
        }
    }
}
