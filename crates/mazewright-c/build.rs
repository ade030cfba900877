//! Makes the shared library easy to ship.

fn main() {
    let target = |part: &str| std::env::var(format!("CARGO_CFG_TARGET_{part}")).unwrap_or_default();
    match (target("OS").as_str(), target("ENV").as_str()) {
        ("linux", "gnu") => {
            // With its own unwinder it needs only the C library.
            println!("cargo::rustc-link-lib=static:+whole-archive,-bundle=gcc_eh");
            println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,libmazewright_c.so");
        }
        ("macos", _) => println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libmazewright_c.dylib"),
        _ => {}
    }
}
