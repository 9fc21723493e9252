//! Logic, planning, virtual files and `run_ir`, all written in `std/`.

use super::*;
use crate::kinds::Kinds;

const STORE: Param = only("store", Kinds::STORE);
const STORES: Param = only("stores", Kinds::STORE.or(Kinds::LIST));
const PREDICATE: Param = text("predicate");
const TERMS: Param = any("terms");
const GOAL: Param = list("goal");
const NAME: Param = text("name");
const PATH: Param = text("path");

pub const SECTIONS: &[Section] = &[
    Section { title: "Logic", rows: LOGIC },
    Section { title: "Logic stores", rows: LOGIC_STORES },
    Section { title: "Planning", rows: PLANNING },
    Section { title: "Virtual files", rows: VIRTUAL_FILES },
    Section { title: "Running generated code", rows: GENERATED_CODE },
];

const LOGIC: &[Builtin] = &[
    in_std("fact", &[string("predicate"), text("a"), text("b")], Kinds::UNIT)
        .writes()
        .doc("Records a triple for `query` to count. `solve` does not see it.")
        .example("fact(\"owns\", \"ida\", \"cat\")\nprint(query(\"owns\", \"ida\", \"X\"))", "1\n"),
    in_std("query", &[string("predicate"), text("a"), any("ignored")], Kinds::INT)
        .reads()
        .doc("How many triples have this predicate and this `a`.")
        .example(r#"print(query("sells", "nobody", "X"))"#, "0\n"),
    sugar("goal", &[any("predicate"), rest("terms")], Kinds::UNIT)
        .doc("Does nothing. A `goal` block is `goal_def`.")
        .example(r#"print(type_of(goal("built", "app")))"#, "unit\n"),
    in_std("rule_add", &[PREDICATE, TERMS, list("body")], Kinds::UNIT)
        .writes()
        .doc("Adds a rule, as a `rule` statement does. The body is a list of atoms, `[predicate, terms]`, and is empty for a fact. A term that starts with `A` to `Z` is a variable.")
        .example("rule_add(\"colour\", [\"sky\", \"blue\"], [])\nprint(solve(\"colour\", [\"sky\", \"C\"]))", "[[sky, blue]]\n"),
    in_std("solve", &[PREDICATE, TERMS], Kinds::LIST)
        .reads()
        .doc("The terms with their variables filled in, once for each proof, searching depth first. If a proof goes deeper than 200 rules, every distinct solution once, sorted.")
        .example(
            "rule parent(ann, bo).\nrule parent(bo, cy).\nrule grandparent(A, C) :- parent(A, B), parent(B, C).\nprint(solve(\"grandparent\", [\"X\", \"Y\"]))",
            "[[ann, cy]]\n",
        ),
    in_std("solve_up_to", &[PREDICATE, TERMS, int("count")], Kinds::LIST)
        .reads()
        .doc("The first `count` solutions, searching no further.")
        .example("rule digit(1).\nrule digit(2).\nprint(solve_up_to(\"digit\", [\"D\"], 1))", "[[1]]\n"),
    in_std("rules_clear", &[], Kinds::UNIT)
        .writes()
        .doc("Empties the default store.")
        .example("rule stale(bread).\nrules_clear()\nprint(solve(\"stale\", [\"X\"]))", "[]\n"),
];

const LOGIC_STORES: &[Builtin] = &[
    in_std("logic_store_new", &[], Kinds::STORE)
        .reads()
        .doc("A new empty store, freed with its last holder.")
        .example("print(type_of(logic_store_new()))", "rule_store\n"),
    in_std("logic_store_named", &[NAME], Kinds::STORE)
        .writes()
        .doc("The store of that name, made on first use. The plain forms write to `default`, and read it together with `contracts`.")
        .example("rule member(ida) in club.\nprint(solve_in(logic_store_named(\"club\"), \"member\", [\"M\"]))", "[[ida]]\n"),
    in_std("store_delete", &[NAME], Kinds::UNIT)
        .writes()
        .doc("Forgets the name, which then gives a new empty store.")
        .example(
            "rule paid(joe) in bank.\nstore_delete(\"bank\")\nprint(solve_in(logic_store_named(\"bank\"), \"paid\", [\"P\"]))",
            "[]\n",
        ),
    in_std("rule_add_to", &[STORE, PREDICATE, TERMS, list("body")], Kinds::UNIT)
        .writes()
        .doc("`rule_add` to that store. An atom `[predicate, terms, name]` in a body is solved against the store of that name alone.")
        .example(
            "let s = logic_store_new()\nrule_add_to(s, \"road\", [\"york\", \"hull\"], [])\nprint(solve_in(s, \"road\", [\"york\", \"To\"]))",
            "[[york, hull]]\n",
        ),
    in_std("fact_in", &[STORE, string("predicate"), text("a"), text("b")], Kinds::UNIT)
        .writes()
        .doc("`fact` in that store.")
        .example("let s = logic_store_new()\nfact_in(s, \"owns\", \"bo\", \"dog\")\nprint(query_in(s, \"owns\", \"bo\", \"X\"))", "1\n"),
    in_std("query_in", &[STORES, string("predicate"), text("a"), any("ignored")], Kinds::INT)
        .reads()
        .doc("`query` in one store or a list of them.")
        .example(r#"print(query_in(logic_store_new(), "owns", "bo", "X"))"#, "0\n"),
    in_std("fact_remove_in", &[STORE, PREDICATE, TERMS], Kinds::BOOL)
        .writes()
        .doc("Removes every copy of a rule that has these terms, no variables and no body. Returns whether there was one.")
        .example("rule open(door) in house.\nprint(fact_remove_in(logic_store_named(\"house\"), \"open\", [\"door\"]))", "true\n"),
    in_std("rules_clear_in", &[STORE], Kinds::UNIT)
        .writes()
        .doc("Empties the store.")
        .example("rule old(news) in bin.\nlet s = logic_store_named(\"bin\")\nrules_clear_in(s)\nprint(solve_in(s, \"old\", [\"X\"]))", "[]\n"),
    in_std("solve_in", &[STORES, PREDICATE, TERMS], Kinds::LIST)
        .reads()
        .doc("`solve` against one store, or a list of them in turn.")
        .example(
            "rule pet(cat) in home.\nrule pet(hen) in farm.\nprint(solve_in([logic_store_named(\"farm\"), logic_store_named(\"home\")], \"pet\", [\"P\"]))",
            "[[hen], [cat]]\n",
        ),
    in_std("solve_up_to_in", &[STORES, PREDICATE, TERMS, int("count")], Kinds::LIST)
        .reads()
        .doc("`solve_up_to` against one store or a list of them.")
        .example("rule seat(1) in hall.\nrule seat(2) in hall.\nprint(solve_up_to_in(logic_store_named(\"hall\"), \"seat\", [\"S\"], 1))", "[[1]]\n"),
    in_std("solve_into", &[only("target", Kinds::STORE), STORES, PREDICATE, TERMS], Kinds::LIST)
        .writes()
        .doc("`solve_in`, also adding each solution to `target` as a fact.")
        .example(
            "rule ripe(fig) in orchard.\nlet basket = logic_store_new()\nsolve_into(basket, logic_store_named(\"orchard\"), \"ripe\", [\"F\"])\nprint(solve_in(basket, \"ripe\", [\"F\"]))",
            "[[fig]]\n",
        ),
];

const PLANNING: &[Builtin] = &[
    in_std("action_add", &[NAME, list("pre"), list("add"), list("del"), any("cost")], Kinds::UNIT)
        .writes()
        .doc("Adds an action. Where the atoms `pre` hold, it removes those of `del` and then adds those of `add`.")
        .example("action_add(\"boil\", [], [[\"hot\", [\"water\"]]], [], 1)\nprint(plan([[\"hot\", [\"water\"]]]))", "[boil]\n"),
    in_std(
        "action_add_numeric",
        &[NAME, list("pre"), list("conditions"), list("add"), list("del"), list("effects"), any("cost")],
        Kinds::UNIT,
    )
    .writes()
    .doc("`action_add`, with conditions and effects `[fluent, op, term]`. A condition's `op` is a comparison, and an effect's is `=`, `+=`, `-=`, `*=` or `/=`.")
    .example(
        "fluent_set(\"fuel\", 0)\naction_add_numeric(\"pump\", [], [[\"fuel\", \"<\", 9]], [], [], [[\"fuel\", \"+=\", 5]], 1)\nprint(plan_numeric([], [[\"fuel\", \">=\", 9]]))",
        "[pump, pump]\n",
    ),
    in_std("fluent_set", &[NAME, any("value")], Kinds::UNIT)
        .writes()
        .doc("Sets a fluent, a named 64-bit integer. The value is rounded.")
        .example("fluent_set(\"coins\", 2.5)\nprint(plan_numeric([], [[\"coins\", \"==\", 3]]))", "[]\n"),
    in_std("plan", &[GOAL], Kinds::LIST)
        .reads()
        .doc("The steps of a cheapest way from the present facts to a state with all these atoms. `[]` if they hold already, or if there is no way. An error after 200,000 states.")
        .example(
            "rule dirty(cup).\naction_add(\"wash\", [[\"dirty\", [\"X\"]]], [[\"clean\", [\"X\"]]], [[\"dirty\", [\"X\"]]], 1)\nprint(plan([[\"clean\", [\"cup\"]]]))",
            "[wash(X=cup)]\n",
        ),
    in_std("try_plan", &[GOAL], Kinds::LIST)
        .reads()
        .doc("`Ok` with the steps of `plan`, or `Err` saying that there is no plan or that the search gave up.")
        .example(r#"print(try_plan([["flying", ["pig"]]]))"#, "[Err, no plan reaches the goal]\n"),
    in_std("plan_numeric", &[GOAL, list("conditions")], Kinds::LIST)
        .reads()
        .doc("`plan`, with conditions on fluents that must hold at the end.")
        .example(
            "fluent_set(\"debt\", 3)\naction_add_numeric(\"repay\", [], [[\"debt\", \">\", 0]], [], [], [[\"debt\", \"=\", 0]], 1)\nprint(plan_numeric([], [[\"debt\", \"==\", 0]]))",
            "[repay]\n",
        ),
    in_std("plan_incremental", &[GOAL], Kinds::LIST)
        .reads()
        .doc("Another name for `plan`.")
        .example("action_add(\"wake\", [], [[\"awake\", []]], [], 1)\nprint(plan_incremental([[\"awake\", []]]))", "[wake]\n"),
    in_std("plan_with_state", &[GOAL], Kinds::LIST)
        .reads()
        .doc("`[steps, atoms]`: the result of `plan`, and the sorted atoms that hold after it. Both are empty if there is no plan.")
        .example(
            "action_add(\"light\", [], [[\"lit\", [\"lamp\"]]], [], 1)\nprint(list_contains(plan_with_state([[\"lit\", [\"lamp\"]]])[1], [\"lit\", [\"lamp\"]]))",
            "true\n",
        ),
    in_std("plan_in", &[STORES, GOAL], Kinds::LIST)
        .reads()
        .doc("`plan` from the facts of one store or a list of them.")
        .example(
            "rule shut(gate) in yard.\naction_add(\"push\", [[\"shut\", [\"G\"]]], [[\"ajar\", [\"G\"]]], [], 1)\nprint(plan_in(logic_store_named(\"yard\"), [[\"ajar\", [\"gate\"]]]))",
            "[push(G=gate)]\n",
        ),
    in_std("plan_incremental_in", &[STORES, GOAL], Kinds::LIST)
        .reads()
        .doc("Another name for `plan_in`.")
        .example("action_add(\"sing\", [], [[\"sung\", []]], [], 1)\nprint(plan_incremental_in(logic_store_new(), [[\"sung\", []]]))", "[sing]\n"),
    in_std("plan_with_state_in", &[STORES, GOAL], Kinds::LIST)
        .reads()
        .doc("`plan_with_state` from the facts of one store or a list of them.")
        .example(
            "action_add(\"sow\", [], [[\"sown\", [\"oats\"]]], [], 1)\nprint(plan_with_state_in(logic_store_new(), [[\"sown\", [\"oats\"]]]))",
            "[[sow], [[sown, [oats]]]]\n",
        ),
    in_std("goal_def", &[NAME, list("atoms")], Kinds::UNIT)
        .writes()
        .doc("Names a goal, as a `goal` block does, replacing any of that name.")
        .example("action_add(\"eat\", [], [[\"fed\", []]], [], 1)\ngoal_def(\"lunch\", [[\"fed\", []]])\nprint(pursue(\"lunch\"))", "[eat]\n"),
    in_std("pursue", &[NAME], Kinds::LIST)
        .reads()
        .doc("`plan` for the named goal. An error if there is none.")
        .example("action_add(\"ship\", [], [[\"shipped\", [\"app\"]]], [], 1)\ngoal release { shipped(app) }\nprint(pursue release)", "[ship]\n"),
    in_std("action_bind", &[NAME, only("code", Kinds::CLOSURE)], Kinds::UNIT)
        .writes()
        .doc("Sets the closure that `activate` calls for this action.")
        .example("action_bind(\"wave\", |args| { print(\"hello\") })\nactivate([\"wave\"])", "hello\n"),
    in_std("action_lookup", &[NAME], Kinds::CLOSURE)
        .reads()
        .doc("The closure bound to this action. An error if there is none.")
        .example("action_bind(\"count\", |args| { args.length })\nprint(action_lookup(\"count\")([1, 2]))", "2\n"),
    in_std("action_base_name", &[text("step")], Kinds::STRING)
        .doc("The text of a step before its first `(`.")
        .example(r#"print(action_base_name("move(From=a,To=b)"))"#, "move\n"),
    in_std("action_label_args", &[text("step")], Kinds::LIST)
        .doc("The values in a step's parentheses, as strings.")
        .example(r#"print(action_label_args("move(From=a,To=b)"))"#, "[a, b]\n"),
    in_std("activate", &[list("steps")], Kinds::BOOL)
        .calls()
        .doc("Calls each step's closure with the list of its values. Returns `false` as soon as one does, and otherwise `true`.")
        .example("action_bind(\"go\", |args| { print(args[0]) })\nprint(activate([\"go(To=york)\"]))", "york\ntrue\n"),
];

const VIRTUAL_FILES: &[Builtin] = &[
    in_std("vfs_write", &[PATH, text("text")], Kinds::BOOL)
        .writes()
        .doc("Sets a virtual file, which lives in memory, and returns `true`. Paths are plain keys: there are no folders.")
        .example("vfs_write(\"memo\", \"milk\")\nprint(vfs_read(\"memo\"))", "milk\n"),
    in_std("vfs_append", &[PATH, text("text")], Kinds::BOOL)
        .writes()
        .doc("Appends to a virtual file, making it if need be, and returns `true`.")
        .example("vfs_append(\"tally\", 1)\nvfs_append(\"tally\", 2)\nprint(vfs_read(\"tally\"))", "12\n"),
    in_std("vfs_read", &[PATH], Kinds::STRING)
        .reads()
        .doc("The text of a virtual file. An error if there is none.")
        .example("vfs_write(\"answer\", 42)\nprint(inspect(vfs_read(\"answer\")))", "\"42\"\n"),
    in_std("vfs_exists", &[PATH], Kinds::STRING)
        .reads()
        .doc("The string `\"1\"` or `\"0\"`. Both count as true, so compare it.")
        .example(r#"print(vfs_exists("nowhere") == "1")"#, "false\n"),
    in_std("vfs_list", &[text("prefix")], Kinds::LIST)
        .reads()
        .doc("The paths that start with the prefix, sorted.")
        .example("vfs_write(\"src/b\", \"\")\nvfs_write(\"src/a\", \"\")\nprint(vfs_list(\"src/\"))", "[src/a, src/b]\n"),
    in_std("vfs_delete", &[PATH], Kinds::BOOL)
        .writes()
        .doc("Removes a virtual file, and returns whether it was there.")
        .example("vfs_write(\"draft\", \"\")\nprint([vfs_delete(\"draft\"), vfs_delete(\"draft\")])", "[true, false]\n"),
    in_std("vfs_flush_to_disk", &[text("prefix"), string("folder")], Kinds::INT)
        .writes()
        .needs(Capability::Files)
        .doc(
            "Writes the virtual files whose paths start with the prefix into the folder, under the rest of their paths, \
             and returns their number. If one would land outside `PATLANG_VFS_ALLOWED_ROOT`, or else the working \
             folder, that is an error and nothing is written.",
        )
        .example(
            "vfs_write(\"site/index.html\", \"hi\")\nprint(vfs_flush_to_disk(\"site/\", \"public\"))\nprint(read_file(\"public/index.html\"))",
            "1\nhi\n",
        ),
];

const GENERATED_CODE: &[Builtin] = &[in_std("run_ir", &[any("program")], Kinds::UNIT)
    .calls()
    .doc("Runs a stack-machine program given as lists, which shares all state with its caller. A malformed one is an error before any of it runs.")
    .example(
        "let code = [[\"Const\", \"str\", \"hi\"], [\"CallHost\", \"print\", 1]]\nrun_ir([\"ProgramIR\", \"main\", [[\"FuncIR\", \"main\", [], code]], []])",
        "hi\n",
    )];
