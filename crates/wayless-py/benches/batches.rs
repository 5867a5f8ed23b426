//! The Rust side of `batches.py`, which runs it and says what it measures.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use wayless::{Filter, batch};

/// Takes a `.wnav` and a file of positions. For each line of input, a batch's name and size, it prints the seconds that it takes.
fn main() -> Result<(), Box<dyn Error>> {
    let [level, positions] = [1, 2].map(|nth| std::env::args().nth(nth).ok_or("run batches.py"));
    let (nav, bytes) = (wayless::open(level?)?, std::fs::read(positions?)?);
    let positions: Vec<[f64; 3]> = bytemuck::pod_collect_to_vec(&bytes);
    for line in std::io::stdin().lines() {
        let (line, filter) = (line?, Filter::default());
        let (name, count) = line.split_once(' ').ok_or("no size")?;
        let count: usize = count.parse()?;
        let (starts, ends, began) =
            (&positions[..count], &positions[positions.len() - count..], Instant::now());
        match name {
            "locate" => drop(black_box(batch::sectors(&nav, starts))),
            "cast_rays" => drop(black_box(batch::cast_rays(&nav, starts, ends))),
            "routes" => drop(black_box(batch::routes(&nav, starts, ends, &filter))),
            _ => drop(black_box(batch::travel_times(&nav, starts, ends, &filter))),
        }
        println!("{}", began.elapsed().as_secs_f64());
    }
    Ok(())
}
