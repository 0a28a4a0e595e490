//! The names of the files that are drawn. A name that promises another format is refused.

use std::path::{Path, PathBuf};

use crate::Result;
use crate::base::error::refuse;

/// What librsvg's converter writes.
const CONVERTED: [&str; 4] = ["png", "pdf", "ps", "eps"];
const OTHERS: [&str; 18] = [
    "jpg", "jpeg", "jpe", "jfif", "jxl", "gif", "apng", "bmp", "tif", "tiff", "webp", "avif", "heic", "ico",
    "ppm", "tga", "emf", "svgz",
];

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The message says how to convert a picture.
pub fn require_svg(path: &Path) -> Result<()> {
    let extension = extension(path);
    let (format, converted) = match extension.as_str() {
        known if CONVERTED.contains(&known) => (known, path.to_owned()),
        other if OTHERS.contains(&other) => ("png", path.with_extension("png")),
        _ => return Ok(()),
    };
    // A name that starts with a dash would be taken for a flag.
    let word = |path: &Path| {
        let name = path.to_string_lossy();
        let name = if name.starts_with('-') { format!("./{name}") } else { name.into() };
        shlex::try_quote(&name).unwrap_or_default().into_owned()
    };
    let (svg, converted) = (word(&path.with_extension("svg")), word(&converted));
    refuse!(
        "{}: pictures are SVG, and not {}; write {svg}, and convert it with librsvg: rsvg-convert -f {format} -o {converted} {svg}",
        path.display(),
        extension.to_uppercase()
    )
}

pub(super) fn require_html(path: &Path) -> Result<()> {
    let extension = extension(path);
    if CONVERTED.iter().chain(&OTHERS).chain(&["svg"]).any(|&other| other == extension) {
        refuse!(
            "{}: the page to play is HTML, and not {}; end the name in .html",
            path.display(),
            extension.to_uppercase()
        );
    }
    Ok(())
}

/// Where the answer to the worksheet in `path` goes.
pub(super) fn of_answer(path: &Path) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push("-answer.svg");
    path.with_file_name(name)
}
