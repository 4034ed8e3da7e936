//! The engine, tested through its public interface. One binary, so that it links once.

mod advice;
mod cli;
mod coalescer;
mod device;
mod hardware;
mod host;
mod input;
mod language;
mod library;
mod limits;
mod optimizer;
mod report;
