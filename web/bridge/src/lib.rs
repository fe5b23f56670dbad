//! The library as WebAssembly. A request goes in as JSON, and the library's report comes out as its
//! own words and data. `web/src/engine/protocol.ts` has the same shapes in TypeScript.

mod files;
mod host;
mod options;
mod play;
mod positions;
mod rules;

use std::fmt::Display;
use std::io::BufRead;

use oneortwo::Result;
use oneortwo::render::view;
use oneortwo::report::outline::Outline;
use oneortwo::report::typed;
use serde::Deserialize;
use serde_json::{Value, json};

use self::options::Failure;

#[derive(Deserialize)]
#[serde(tag = "command", rename_all = "lowercase")]
enum Request {
    Catalogue,
    Decode,
    Outline { text: String },
    Derive(rules::Derive),
    Check(rules::Check),
    Grundy(rules::Grundy),
    Values(files::Values),
    Explain(positions::Explain),
    Locate(positions::Locate),
    Size(positions::Size),
    Window(positions::Window),
    Play(play::Play),
    Map(files::Map),
    Small(files::Small),
    Solve(files::Solve),
    Export(files::Export),
    Cases(files::Cases),
    Package(files::Package),
}

/// The input is a request on one line, and then any file that it is about.
fn answer(mut input: impl BufRead) -> Value {
    let mut line = String::new();
    if let Err(error) = input.read_line(&mut line) {
        return fault(error);
    }
    match serde_json::from_str(&line).map(|request| run(request, input)) {
        Ok(Ok(value)) => json!({"value": value}),
        Ok(Err(Failure(failure))) => json!({"failure": failure}),
        Err(error) => fault(error),
    }
}

/// The reply when the program itself is to blame.
fn fault(cause: impl Display) -> Value {
    let words = format!("the program failed, and has no answer: {cause}");
    json!({"failure": {"isUndecided": true, "words": words, "mark": null, "line": null}})
}

fn run(request: Request, file: impl BufRead) -> Result<Value, Failure> {
    let value = match request {
        Request::Catalogue => Ok(view::catalogue()),
        Request::Decode => typed::game_text(file).map(Value::from),
        Request::Outline { text } => Ok(view::outline(&Outline::new(&text)?)),
        Request::Derive(command) => return command.run(),
        Request::Check(command) => command.run(),
        Request::Grundy(command) => command.run(),
        Request::Values(command) => command.run(),
        Request::Explain(command) => command.run(),
        Request::Locate(command) => command.run(),
        Request::Size(command) => command.run(),
        Request::Window(command) => command.run(),
        Request::Play(command) => command.run(),
        Request::Map(command) => command.run(),
        Request::Small(command) => command.run(),
        Request::Solve(command) => command.run(file),
        Request::Export(command) => command.run(),
        Request::Cases(command) => command.run(),
        Request::Package(command) => command.run(),
    };
    Ok(value?)
}
