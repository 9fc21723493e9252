//! A `syntax` block whose pattern is the input's first line, whose template is its second, and whose lines are the rest.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.splitn(3, '\n');
    let [pattern, template, lines] = [(); 3].map(|()| parts.next().unwrap_or_default());
    let program = format!(
        "s {{\n{lines}\n}}
        syntax S {{
          trigger: Keyword(\"s\");
          tokens {{ T = regex(\"{pattern}\"); }}
          rule Two {{ let a = expect Identifier; expect Symbol(\"=\"); let b = expect T; return {template}; }}
          rule One {{ let a = expect T; return {template}; }}
        }}"
    );
    patc_fuzz::with_large_stack(|| patc_fuzz::check(program.as_bytes(), lines.as_bytes()));
});
