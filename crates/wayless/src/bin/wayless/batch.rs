//! Many queries from a file, one a line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde::Serialize;
use serde_json::json;
use wayless::Nav;

use crate::position::numbers;
use crate::terminal;

/// No query is this long, and a file with no line ends must not fill the memory.
const LONGEST_LINE: u64 = 1 << 16;
/// So many queries are timed together, since reading the clock costs as much as a quick one.
const CHUNK: usize = 1024;

/// One kind of query, of `N` numbers.
pub(crate) trait Question<const N: usize> {
    type Reply;

    fn ask(&mut self, numbers: [f64; N]) -> Self::Reply;
    fn json(reply: &Self::Reply) -> impl Serialize;
    /// The reply in words, on one line.
    fn text(reply: &Self::Reply, nav: &Nav) -> String;
}

#[derive(Args)]
pub(crate) struct Reporting {
    /// Answers in JSON, one object a line
    #[arg(long)]
    pub(crate) json: bool,
    /// Ends with {"queries", "seconds"} on standard error: the time inside the queries alone
    #[arg(long)]
    stats: bool,
}

impl Reporting {
    pub(crate) fn stats(&self, queries: usize, spent: Duration) {
        if self.stats {
            terminal::note(
                &json!({"queries": queries, "seconds": spent.as_secs_f64()}).to_string(),
            );
        }
    }
}

pub(crate) struct Batch {
    name: String,
    input: BufReader<Box<dyn Read>>,
    lines_read: usize,
}

impl Batch {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let (name, input): (_, Box<dyn Read>) = if path == Path::new("-") {
            ("standard input".to_owned(), Box::new(io::stdin()))
        } else {
            let name = path.display().to_string();
            (name.clone(), Box::new(File::open(path).context(name)?))
        };
        Ok(Self { name, input: BufReader::with_capacity(1 << 16, input), lines_read: 0 })
    }

    /// Answers each line in order. A line that is no query ends the batch, after those before it.
    pub(crate) fn answer<const N: usize, Q: Question<N>>(
        mut self,
        mut question: Q,
        nav: &Nav,
        reporting: &Reporting,
    ) -> Result<()> {
        let (mut count, mut spent) = (0, Duration::ZERO);
        let (mut queries, mut replies) = (Vec::new(), Vec::with_capacity(CHUNK));
        loop {
            let more = self.read_chunk(&mut queries);
            let began = Instant::now();
            replies.extend(queries.drain(..).map(|numbers| question.ask(numbers)));
            spent += began.elapsed();
            count += replies.len();
            write::<N, Q>(&replies, nav, reporting.json).context("standard output")?;
            replies.clear();
            if !more.with_context(|| format!("{}: line {}", self.name, self.lines_read))? {
                reporting.stats(count, spent);
                return Ok(());
            }
        }
    }

    /// Whether more may come. It stops before it would wait, since the writer may await an answer.
    fn read_chunk<const N: usize>(&mut self, queries: &mut Vec<[f64; N]>) -> Result<bool> {
        let mut line = Vec::new();
        loop {
            line.clear();
            self.lines_read += 1;
            let length = (&mut self.input).take(LONGEST_LINE).read_until(b'\n', &mut line)?;
            ensure!((length as u64) < LONGEST_LINE, "the line is too long to be a query");
            queries.extend(parse(&line)?);
            if queries.len() == CHUNK || !self.input.buffer().contains(&b'\n') {
                return Ok(length > 0);
            }
        }
    }
}

/// `None` for a line with nothing but space or a comment.
fn parse<const N: usize>(line: &[u8]) -> Result<Option<[f64; N]>> {
    let line = String::from_utf8_lossy(line);
    let query = line.trim_start_matches('\u{feff}').split('#').next().unwrap_or_default().trim();
    (!query.is_empty()).then(|| numbers(query.split_whitespace())).transpose()
}

fn write<const N: usize, Q: Question<N>>(
    replies: &[Q::Reply],
    nav: &Nav,
    json: bool,
) -> io::Result<()> {
    let mut bytes = Vec::new();
    for reply in replies {
        if json {
            serde_json::to_writer(&mut bytes, &Q::json(reply))?;
        } else {
            bytes.extend(Q::text(reply, nav).as_bytes());
        }
        bytes.push(b'\n');
    }
    io::stdout().write_all(&bytes)
}
