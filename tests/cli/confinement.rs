//! Every target here is a file or a loopback listener that the test makes.

use crate::support::*;

fn is_confined(layer: &str) -> bool {
    let is_on = Folder::empty().judge("doctor --json").exits(0).json()["confinement"][layer] == true;
    if !is_on {
        skip(&format!("this kernel does not confine {layer}"));
    }
    is_on
}

#[test]
fn a_solution_cannot_read_answers_or_write_outside_its_folder() {
    needs!("python3");
    if !is_confined("files") {
        return;
    }
    let folder = Folder::with_case("", "secret\n");
    let root = folder.write("notes.txt", "mine").root.display().to_string();
    let attempts = [
        format!("print(open('{root}/cases/p/1.out').read())"),
        format!("import os\nos.symlink('{root}/cases/p/1.out', 'link')\nprint(open('link').read())"),
        format!("open('{root}/notes.txt', 'w')\nprint('secret')"),
    ];
    for code in &attempts {
        assert_has(&folder.expect("RE", "a.py", code, "")["cases"][0]["message"], "--no-sandbox");
    }
    folder.expect(
        "WA",
        "a.py",
        format!("import os\nos.symlink('{root}/cases/p/1.out', 'out.txt')"),
        "--output-file out.txt",
    );
    assert_eq!(folder.read("notes.txt"), "mine");
    for code in &attempts {
        folder.expect("AC", "a.py", code, "--no-sandbox");
    }
    folder.expect(
        "AC",
        "a.py",
        "import tempfile\ntempfile.mkstemp()\nopen('own', 'w')\nopen('/dev/stdout', 'w').write('secret')",
        "",
    );
}

#[test]
fn a_solution_cannot_connect() {
    needs!("python3");
    if !is_confined("network") {
        return;
    }
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let code =
        format!("import socket\nsocket.create_connection(('127.0.0.1', {}))", listener.local_addr().unwrap().port());
    let folder = Folder::with_case("", "");
    folder.expect("RE", "a.py", &code, "");
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
    folder.expect("AC", "a.py", &code, "--no-sandbox");
}

#[test]
fn a_run_that_passes_64_processes_is_ended() {
    needs!("gcc");
    let folder = Folder::with_case("", "");
    let forking = |children: u32| {
        format!(
            "#include <unistd.h>\nint main(void) {{ for (int i = 0; i < {children} && fork(); i++) {{}} usleep(400000); }}"
        )
    };
    folder.expect("AC", "a.c", forking(40), "");
    assert_has(&folder.expect("RE", "a.c", forking(80), "")["message"], "more than 64 processes");
}
