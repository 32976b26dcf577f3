use tiller_tests::{Response, Tiller};

use super::{has, run, site};

/// A one-page PDF. Readers rebuild a missing table of offsets only sometimes, so it is written out.
fn pdf(text: &str) -> Vec<u8> {
    let content = format!("BT /F1 18 Tf 40 700 Td ({text}) Tj ET");
    let objects = [
        "<< /Type /Catalog /Pages 2 0 R >>".to_owned(),
        "<< /Type /Pages /Kids [3 0 R] /Count 1 >>".to_owned(),
        "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << /Font << /F1 5 0 R >> >> >>".to_owned(),
        format!("<< /Length {} >>\nstream\n{content}\nendstream", content.len()),
        "<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>".to_owned(),
    ];
    let (mut file, mut table) = ("%PDF-1.4\n".to_owned(), "xref\n0 6\n0000000000 65535 f \n".to_owned());
    for (number, object) in (1..).zip(objects) {
        table += &format!("{:010} 00000 n \n", file.len());
        file += &format!("{number} 0 obj\n{object}\nendobj\n");
    }
    format!("{file}{table}trailer\n<< /Size 6 /Root 1 0 R >>\nstartxref\n{}\n%%EOF\n", file.len()).into_bytes()
}

#[test]
fn a_pdf_is_read_without_asking_for_it_twice() {
    let site = site(
        "<form method=post action=/statement><button>Statement</button></form><a href=/torn target=_blank>Torn</a>",
    )
    .route("/statement", |_| Response::new("application/pdf", pdf("Balance 4071 pounds")))
    .route("/torn", |_| Response::new("application/pdf", "%PDF-1.4 nonsense"));
    has(&run("click \"Statement\"; expect \"Balance\"; read the page", &site).succeeded(), &["Balance 4071 pounds"]);
    assert_eq!(site.requests("/statement").len(), 1);
    has(&run("click \"Torn\"; read the page", &site).succeeded(), &["cannot be read"]);
}

#[test]
fn downloads_keep_their_names_and_never_replace_one_another() {
    let attachment = |name: &'static str| {
        move |_: &_| {
            Response::new("text/csv", "a,b\n")
                .header("content-disposition", &format!("attachment; filename=\"{name}\""))
        }
    };
    let site = site(
        r#"<a href=/report>Report</a> <a href=/report target=_blank>Again</a> <a href=/sly>Sly</a>
        <button onclick="out.textContent = 'Preparing'; setTimeout(() => Object.assign(document.createElement('a'),
          {download: 'late.txt', href: window.URL.createObjectURL(new Blob(['late']))}).click(), 2500)">Export</button>"#,
    )
    .route("/report", attachment("report.csv"))
    .route("/sly", attachment("../../escape.csv"));
    let tiller = Tiller::new();
    let goal = "click \"Report\"; click \"Again\"; click \"Sly\"; click \"Export\"; wait for the download";
    let output = tiller.run(goal, &site);
    output.succeeded();
    let folder = tiller.home().join("downloads");
    let saved = output.result().downloads;
    assert!(saved.len() == 4 && saved.iter().all(|path| path.parent() == Some(&folder)), "{saved:?}");
    for (name, content) in [("report.csv", "a,b\n"), ("report (2).csv", "a,b\n"), ("late.txt", "late")] {
        assert_eq!(std::fs::read_to_string(folder.join(name)).unwrap(), content);
    }

    // Deleting the run takes its files, but not one that has been changed since, or whose name a later run has taken.
    let run = output.events().remove(0).run.0;
    std::fs::write(folder.join(format!("tiller-{run}.csv")), "saved data").unwrap();
    let edited = std::fs::File::options().write(true).open(folder.join("late.txt")).unwrap();
    edited.set_modified(std::time::SystemTime::now() + std::time::Duration::from_secs(60)).unwrap();
    std::fs::remove_file(folder.join("report.csv")).unwrap();
    let later = tiller.run("click \"Report\"", &site).events().remove(0).run.0;
    assert_eq!(tiller.command(&["history", "delete", &run]).code, Some(0));
    let mut left = Vec::from_iter(std::fs::read_dir(&folder).unwrap().map(|file| file.unwrap().file_name()));
    left.sort();
    assert_eq!(left, ["late.txt", "report.csv"]);

    // Nor does it reach outside the data folder.
    #[cfg(unix)]
    {
        let outside = tempfile::TempDir::new().unwrap();
        let moved = outside.path().join("downloads");
        std::fs::rename(&folder, &moved).and_then(|()| std::os::unix::fs::symlink(&moved, &folder)).unwrap();
        assert_eq!(tiller.command(&["history", "delete", &later]).code, Some(0));
        assert!(moved.join("report.csv").exists());
    }
}

#[test]
fn a_file_goes_to_an_input_a_chooser_or_a_drop_zone() {
    let site = site(
        r#"<script>got = async (where, files) => did(where + ' ' + (await Promise.all([...files].map(f => f.text()))).join('+'), null)</script>
        <p><label>Photos <input type=file multiple style="display:none" onchange="got('input', this.files)"></label>
        <p><button onclick="const i = Object.assign(document.createElement('input'), {type: 'file'}); i.onchange = () => got('chooser', i.files); i.click()">Attach</button>
        <div style="height:80px" ondragover="return false" ondrop="got('zone', event.dataTransfer.files); return false">Drop files here</div>"#,
    );
    let tiller = Tiller::new();
    let (a, b) = (tiller.write("a.txt", "A"), tiller.write("b.txt", "B"));
    let goal = "upload \"a.txt\" to \"Photos\"; upload \"b.txt\" to \"Photos\"; upload \"a.txt\" to \"Attach\"; upload \"b.txt\" to \"Drop files here\"";
    tiller.run_with(goal, &["--url", &site.url("/"), "--approve", "all", "--file", &a, "--file", &b]).succeeded();
    site.saw(&["input A", "input A+B", "chooser A", "zone B"]);
}
