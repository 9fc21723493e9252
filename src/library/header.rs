//! A library's C header.

use std::fmt::Write;

use patc_frontend::tree::CType;

use super::{Interface, MARK, declaration};

pub fn write(interface: &Interface) -> String {
    let name = &interface.name;
    let mut functions = String::new();
    for export in &interface.program.exports {
        // A parameter's own name could be a macro of the host's.
        let mut params: Vec<String> = export.signature.params.iter().map(|&(_, ty)| c_type(ty)).collect();
        params.extend(export.signature.result.map(|ty| format!("{} *result", c_type(ty)).replace("* *", "**")));
        let params = if params.is_empty() { "void".into() } else { params.join(", ") };
        write!(functions, "\n/* {} */\nint {}({params});\n", declaration(export), export.name).unwrap();
    }
    format!(
        r#"/* {MARK} */
#ifndef PATLANG_{name}_H
#define PATLANG_{name}_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {{
#endif

/* Any thread may call these. Each that returns an int gives 0, or 1 after an error, which leaves `*result` as it was.
 * A text that the library gives is UTF-8, and lasts until the thread's next call. */

/* Runs the top level, once. The first call of any function below does so too. */
int {name}_init(void);

/* The place and message of this thread's last error, or an empty text. */
const char *{name}_error(void);
{functions}
#ifdef __cplusplus
}}
#endif

#endif
"#
    )
}

fn c_type(ty: CType) -> String {
    if ty == CType::Cstr { "const char *".into() } else { ty.c_name() }
}
