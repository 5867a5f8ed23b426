//! Many queries from a file, one a line.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use clap::Args;
use serde::Serialize;
use serde_json::json;

use crate::Nav;
use crate::cli::position::numbers;
use crate::cli::terminal;
use crate::import::text;
use crate::world::triples;

/// No query is this long, and a file with no line ends must not fill the memory.
const LONGEST_LINE: usize = 1 << 16;
/// So many queries are timed together, since reading the clock costs as much as a quick one.
const CHUNK: usize = 1024;
/// How long a stream, which may have no end, is still read once nobody reads the answers.
const PATIENCE: Duration = Duration::from_secs(5);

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
    is_file: bool,
    lines_read: usize,
    /// Whether the last line ended in a carriage return, to which a line feed may yet belong.
    is_after_return: bool,
}

impl Batch {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let (name, input): (_, Box<dyn Read>) = if path == Path::new("-") {
            ("standard input".to_owned(), Box::new(io::stdin()))
        } else {
            let name = path.display().to_string();
            (name.clone(), Box::new(File::open(path).context(name)?))
        };
        let input: Box<dyn Read> = Box::new(text::decoding(input));
        let input = BufReader::with_capacity(1 << 16, input);
        Ok(Self { name, input, is_file: path.is_file(), lines_read: 0, is_after_return: false })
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
        let mut unheard_since = None;
        loop {
            let more = self.read_chunk(&mut queries);
            // With nobody to answer, the rest is still read: a bad line in it decides the status.
            if unheard_since.is_none() {
                let began = Instant::now();
                replies.extend(queries.iter().map(|&numbers| question.ask(numbers)));
                spent += began.elapsed();
                count += replies.len();
                let is_heard = write::<N, Q>(&replies, nav, reporting.json)?;
                unheard_since = (!is_heard).then(Instant::now);
            }
            queries.clear();
            replies.clear();
            if !more.with_context(|| format!("{}: line {}", self.name, self.lines_read))? {
                reporting.stats(count, spent);
                return Ok(());
            }
            let is_patient = self.is_file || unheard_since.is_none_or(|it| it.elapsed() < PATIENCE);
            ensure!(is_patient, "{}: the batch goes on, but nobody reads its answers", self.name);
        }
    }

    /// Whether more may come. It stops before it would wait, since the writer may await an answer.
    fn read_chunk<const N: usize>(&mut self, queries: &mut Vec<[f64; N]>) -> Result<bool> {
        let mut line = Vec::new();
        loop {
            line.clear();
            self.lines_read += 1;
            let end = self.read_line(&mut line)?;
            if self.is_after_return && line.is_empty() && end == Some(b'\n') {
                self.lines_read -= 1;
            }
            self.is_after_return = end == Some(b'\r');
            queries.extend(parse(&line)?);
            if queries.len() == CHUNK || !self.input.buffer().iter().any(ends_line) {
                return Ok(end.is_some());
            }
        }
    }

    /// Gives the byte that ends the line, unless the text ends first.
    fn read_line(&mut self, line: &mut Vec<u8>) -> Result<Option<u8>> {
        loop {
            let buffer = self.input.fill_buf()?;
            let length = buffer.iter().position(ends_line).unwrap_or(buffer.len());
            let end = buffer.get(length).copied();
            line.extend(&buffer[..length]);
            self.input.consume(length + usize::from(end.is_some()));
            ensure!(line.len() < LONGEST_LINE, "the line is too long to be a query");
            if end.is_some() || length == 0 {
                return Ok(end);
            }
        }
    }
}

fn ends_line(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// `None` for a line with nothing but space or a comment.
fn parse<const N: usize>(line: &[u8]) -> Result<Option<[f64; N]>> {
    let line = String::from_utf8_lossy(line);
    // Files that were joined have a byte order mark each.
    let query = line.trim_start_matches('\u{feff}').split('#').next().unwrap_or_default().trim();
    if query.contains(',') {
        check_commas(query, N)?;
    }
    let words = query.split_whitespace().flat_map(|word| word.split(','));
    (!query.is_empty()).then(|| numbers(words)).transpose()
}

/// Commas join only a whole position, or the direction after one. Any others may be decimal.
fn check_commas(query: &str, wanted: usize) -> Result<()> {
    let (mut before, mut last) = (0, 0);
    for word in query.split_whitespace() {
        let count = word.split(',').count();
        let is_direction = (count, before, last, wanted) == (2, 3, 3, 5);
        ensure!(
            count == 1 || (count == 3 && before % 3 == 0) || is_direction,
            "{:?} is neither a number nor a position X,Y,Z\n  {}",
            format!("{word:.40}"),
            triples::ADVICE
        );
        (before, last) = (before + count, count);
    }
    Ok(())
}

/// Gives whether anyone still reads.
fn write<const N: usize, Q: Question<N>>(
    replies: &[Q::Reply],
    nav: &Nav,
    json: bool,
) -> Result<bool> {
    let mut bytes = Vec::new();
    for reply in replies {
        if json {
            serde_json::to_writer(&mut bytes, &Q::json(reply))?;
        } else {
            bytes.extend(Q::text(reply, nav).as_bytes());
        }
        bytes.push(b'\n');
    }
    terminal::write(&bytes)
}
