//! Prints the public items of a crate from its rustdoc JSON. Run it through `scripts/surface`.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let path = std::env::args().nth(1).ok_or("give the path of the JSON")?;
    let items = public_api::Builder::from_rustdoc_json(path).omit_blanket_impls(true).omit_auto_trait_impls(true);
    print!("{}", items.omit_auto_derived_impls(false).build()?);
    Ok(())
}
