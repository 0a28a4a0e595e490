//! Text inside a Markdown table.

use std::path::Path;

use super::printable;

/// `text` inside a cell.
pub(super) fn cell(text: &str) -> String {
    printable(text).replace('|', "\\|").replace('`', "'")
}

/// The folder that is or holds `path`, inside a cell.
pub(super) fn folder_name(path: &Path) -> String {
    let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
    cell(&folder.file_name().unwrap_or_default().to_string_lossy())
}
