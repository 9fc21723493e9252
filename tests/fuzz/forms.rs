//! The forms that programs are made of, each with a weight.
//!
//! | Hole | Filled with |
//! |---|---|
//! | `@Int` | An expression of that type |
//! | `$Int` | A variable of that type, the same throughout the form |
//! | `#a` | A fresh name, the same throughout the form. `#i` is an int that blocks may read |
//! | `@block`, `@loop`, `@each` | Statements. The last two may `break`, and the last may `continue` |
//! | `@closure`, `@method` | A body that takes an int `k`, gives an int, and calls nothing |
//! | `@caught` | Statements in a closure that is called at once |
//! | `P_` | A prefix of the program's own |
//!
//! Every program ends, and soon. Loops are counted, and no form more than adds to the size of a value: a product
//! of two variables is reduced, a concatenation is cut, and a container holds only values of simpler types.

use std::collections::HashMap;
use std::sync::LazyLock;

/// What an expression is meant to give. Some forms break the promise, in ways that cannot make values explode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// An integer of any size.
    Int,
    /// An int of 64 bits.
    Bits,
    /// From 0 to 8.
    Small,
    /// An int literal, often at an edge.
    Edge,
    Position,
    Float,
    /// A real number, whose kind changes.
    Num,
    Word,
    Bool,
    Str,
    /// A short string.
    Piece,
    Scalar,
    Key,
    Ints,
    Floats,
    Bools,
    /// A list of scalars.
    Mixed,
    Grid,
    /// `[Int, Num, Str]`.
    Record,
    /// `[]` or `[Int, Chain]`.
    Chain,
    Map,
    /// A map of `Ints`.
    Groups,
    Vec,
    /// A vector of strings and lists.
    Shelf,
    Builder,
    Bytes,
    Fun,
    Obj,
    Any,
}

use Type::*;

/// A type, a simplest expression of it, and its forms.
pub struct Family(pub Type, pub &'static str, pub &'static [Form]);

pub type Form = (u32, &'static str);

/// The types that every program may use. It gets a few of the others, so that their forms meet often.
pub const BASIC: &[Type] = &[Int, Bits, Small, Edge, Position, Bool, Piece, Scalar, Key, Any];

/// The types that any program's variables may have, as often as they are listed.
pub const PLAIN: &[Type] = &[Int, Int, Int, Int, Bits, Bits, Bool, Scalar, Any];

/// The others that variables may have.
pub const SPECIAL: &[Type] = &[
    Float, Float, Num, Word, Str, Str, Ints, Ints, Ints, Floats, Bools, Mixed, Grid, Grid, Record, Chain, Map, Groups,
    Vec, Shelf, Builder, Bytes, Fun, Obj, Record,
];

/// The types whose values are shared and not copied, so that a fresh one is of little interest.
pub const HANDLES: &[Type] = &[Vec, Shelf, Builder, Bytes];

/// The types for which an `Int` variable will do.
pub const TAKE_INTS: &[Type] = &[Position, Key];

/// A form with this weight often fails or changes a kind. Only some programs use such forms.
pub const WILD: u32 = 1;

#[rustfmt::skip]
pub const FAMILIES: &[Family] = &[
    Family(Int, "1", &[
        (12, "@Small"), (6, "@Edge"), (8, "@Bits"), (16, "(@Int + @Int)"), (10, "(@Int - @Int)"), (6, "(@Int + 1)"),
        (6, "(@Int * @Edge)"), (4, "(@Int * 3)"), (3, "(-@Int)"), (6, "((@Int * @Int) % 1000003)"), (3, "(@Int % 7)"),
        (3, "(@Int % 8)"), (2, "(@Int % -1)"), (2, "(@Int % (@Small + 1))"), (3, "floor(@Int / 2)"),
        (2, "floor(@Int / (@Small + 1))"), (2, "floor(@Int / -1)"), (2, "floor(@Int / -3)"), (2, "trunc(@Int / 4)"),
        (2, "floor_mod(@Int, 5)"), (2, "floor_div(@Int, -2)"), (2, "abs(@Int)"), (2, "max(@Int, @Int)"),
        (2, "min(@Int, @Int)"), (2, "pow(@Small, @Small)"), (2, "to_num(@Bool)"), (2, "round(@Int / 2)"),
        (3, "(pow(@Int, 2) % 1000003)"), (4, "($Ints[$Int] + $Ints[$Int + 1] + $Ints[$Int - 2])"),
        (WILD, "(@Int % @Int)"), (WILD, "floor(@Int / @Int)"), (WILD, "0.5"), (WILD, "null"), (WILD, "(@Int * 1.0)"),
        (14, "@Ints[@Position]"), (5, "@Ints.length"), (3, "to_num(list_len(@Ints))"), (2, "list_sum(@Ints)"),
        (4, "list_fold(@Ints, @Int, |a, b| { a + b })"), (12, "@Grid[@Position][@Position]"), (10, "@Record[0]"),
        (10, "@Chain[0]"), (6, "char_code(@Str, @Position)"), (4, "@Str.length"), (2, "str_find(@Str, @Piece, @Small)"),
        (2, "byte_length(@Str)"), (10, "map_get(@Map, @Key, @Int)"), (3, "@Map.length"), (WILD, "@Map[@Key]"),
        (6, "vec_get(@Vec, @Small)"), (6, "@Vec[@Position]"), (4, "vec_len(@Vec)"), (16, "@Fun(@Int)"),
        (WILD, "@Fun()"), (WILD, "@Fun(@Int, @Any)"), (16, "@Obj.P_n"), (6, "@Obj.P_m"), (12, "@Obj.P_step(@Int)"),
        (3, "get(@Obj, \"P_\" + \"nm\"[@Small % 2])"), (2, "send(@Obj, \"P_\" + \"step\", @Int)"),
        (4, "get(\"__vars\", \"P_count\")"), (8, "mod_value(@Word)"), (6, "bytes_get(@Bytes, @Small)"),
        (6, "@Bytes[@Position]"), (2, "bytes_len(@Bytes)"), (WILD, "bytes_get(@Bytes, @Int)"), (2, "@Any.length"),
    ]),
    Family(Bits, "1", &[
        (8, "@Small"), (4, "@Edge"), (6, "(@Int % 4294967296)"), (3, "(@Int % 9223372036854775807)"),
        (4, "(@Bits band @Bits)"), (4, "(@Bits bor @Bits)"), (4, "(@Bits bxor @Bits)"), (3, "(bnot @Bits)"),
        (3, "(@Bits shl @Small)"), (2, "(@Bits shl 62)"), (3, "(@Bits shr @Small)"), (2, "(@Bits shr 63)"),
        (4, "(@Bits band 4294967295)"), (3, "(@Bits band 255)"), (2, "(@Bits shl (@Bits band 63))"),
        (3, "((($Bits shr 7) bor ($Bits shl 25)) band 4294967295)"),
        (2, "(((($Bits band 4294967295) shl 13) band 4294967295) bor ($Bits shr 19))"),
        (2, "((($Bits shl 9) band 4294967295) bor ($Bits shr 23))"), (2, "((($Bits shr 7) bor ($Bits shl 24)) band 4294967295)"),
        (2, "(((@Bits band 4294967295) + (@Bits band 4294967295)) band 4294967295)"),
        (WILD, "(@Int band 65535)"), (WILD, "(@Bits shr @Int)"), (WILD, "((@Bits * @Bits) band 4294967295)"),
    ]),
    Family(Small, "1", &[
        (6, "0"), (6, "1"), (6, "2"), (4, "3"), (3, "5"), (3, "8"), (2, "(argv().length + 4)"),
        (6, "(@Bits band 7)"),
    ]),
    Family(Edge, "7", &[
        (4, "9223372036854775807"), (2, "9223372036854775806"), (3, "(-9223372036854775807 - 1)"), (4, "(-1)"),
        (2, "(-9223372036854775807)"), (2, "4611686018427387904"), (2, "4294967296"), (2, "4294967295"), (2, "0"),
        (2, "2147483648"), (2, "(-2147483648)"), (2, "3037000500"), (2, "9007199254740993"), (3, "255"), (3, "(-7)"),
        (3, "1000"), (3, "31"),
    ]),
    Family(Position, "0", &[
        (10, "0"), (6, "1"), (8, "@Small"), (10, "@Int"), (8, "(@Int % 3)"), (2, "(-1)"), (WILD, "@Scalar"),
        (WILD, "\"1\""), (WILD, "(@Small / 2)"), (WILD, "4294967296"),
    ]),
    Family(Float, "0.5", &[
        (4, "0.5"), (3, "2.0"), (2, "(-0.0)"), (2, "0.1"), (2, "9007199254740992.0"), (2, "9223372036854775808.0"),
        (8, "(@Float + @Float)"), (6, "(@Float - @Float)"), (6, "(@Float * @Float)"), (4, "(@Float / @Float)"),
        (4, "(@Float + @Int)"), (4, "(@Int * 0.25)"), (3, "(@Int / @Float)"), (2, "(@Float % 3)"), (2, "(-@Float)"),
        (3, "sqrt(abs(@Float))"), (2, "floor(@Float)"), (2, "round(@Float)"), (2, "ceil(@Float)"),
        (2, "max(@Float, @Float)"), (2, "min(@Float, 1.5)"), (10, "@Floats[@Position]"), (6, "@Obj.P_f"),
        (WILD, "(0.0 / 0.0)"), (WILD, "1"), (WILD, "sqrt(@Float)"),
    ]),
    Family(Num, "1", &[
        (10, "@Int"), (6, "@Float"), (3, "1.5"), (6, "(@Int / (@Small + 1))"), (10, "(@Num + @Num)"), (6, "(@Num - @Num)"),
        (5, "(@Num * @Edge)"), (5, "(@Num / 2)"), (3, "(@Num * 2)"), (2, "(@Num % 5)"), (3, "floor(@Num)"),
        (2, "floor(@Num / 3)"), (2, "abs(@Num)"), (2, "(-@Num)"), (2, "max(@Num, @Num)"), (2, "min(@Num, @Num)"),
        (2, "sqrt(@Small)"), (2, "null"), (2, "to_num(substr(@Scalar, 0, 2))"), (8, "@Record[1]"), (WILD, "(@Num / @Small)"),
    ]),
    Family(Word, "mod_make(1, 4294967296)", &[
        (6, "mod_make(@Bits, 4294967296)"), (4, "(@Word + @Word)"), (3, "(@Word * @Word)"), (3, "(@Word - @Bits)"),
        (3, "(@Word bxor @Word)"), (2, "(@Word band @Word)"), (2, "(bnot @Word)"), (2, "(-@Word)"),
        (3, "rotr(@Word, @Small)"), (2, "rotl(@Word, 32)"), (2, "(@Word shr @Small)"), (2, "(@Word shl 32)"),
        (WILD, "mod_make(@Bits, 18446744073709551616)"), (WILD, "mod_make(@Bits, 97)"),
    ]),
    Family(Bool, "true", &[
        (2, "true"), (2, "false"), (8, "(@Int < @Int)"), (4, "(@Int <= @Int)"), (4, "(@Int > @Small)"), (3, "(@Int >= @Edge)"),
        (6, "(@Int == @Small)"), (4, "(@Int != @Int)"), (6, "(@Int % 2 == 0)"), (4, "(@Bool and @Bool)"),
        (4, "(@Bool or @Bool)"), (3, "(not @Bool)"), (2, "(not @Any)"), (4, "(@Any == @Any)"), (2, "(@Scalar and @Any)"),
        (2, "(type_of(@Any) == \"int\")"), (2, "(type_of(@Any) == \"list\")"), (5, "(@Float < @Float)"),
        (3, "(not (@Float >= @Int))"), (3, "(@Float == @Int)"), (5, "(@Num < @Num)"), (4, "(@Num == @Num)"),
        (5, "(@Str == @Piece)"), (3, "(@Str < @Str)"), (5, "(@Str[@Position] == @Piece)"), (3, "(@Str[@Position] >= \"a\")"),
        (3, "(substr(@Str, @Position, 1) != \"é\")"), (8, "@Bools[@Position]"), (3, "(@Ints == @Ints)"),
        (2, "list_contains(@Ints, @Int)"), (5, "map_has(@Map, @Key)"), (2, "(@Map == @Map)"), (3, "(@Fun == @Fun)"),
        (3, "(@Obj == @Obj)"), (4, "(@Record[2] == @Piece)"), (3, "(@Word == @Bits)"), (WILD, "(@Scalar < @Scalar)"),
    ]),
    Family(Piece, "\"a\"", &[
        (4, "\"a\""), (2, "\"\""), (3, "\"é\""), (2, "\"abc\""), (2, "\"12\""), (2, "\"日本語\""), (2, "\"a😀b\""),
        (2, "\"seventeen letters\""), (2, "chr(97 + @Small)"), (2, "chr(125 + @Small)"), (6, "@Str[@Position]"),
        (4, "substr(@Str, @Position, @Small)"), (2, "type_of(@Any)"), (WILD, "chr(@Scalar)"),
    ]),
    Family(Str, "\"ab\"", &[
        (8, "@Piece"), (12, "(@Str + @Piece)"), (4, "(@Piece + @Str)"), (4, "(@Str + @Bits)"), (2, "(@Small + @Str)"),
        (3, "substr(@Str + @Str, @Position, 40)"), (2, "substr(@Piece + @Any, 0, 24)"), (2, "str_upper(@Str)"),
        (2, "str_slice(@Str, 1)"), (2, "str_trim(@Str)"), (2, "str_repeat(@Piece, @Small)"), (2, "list_len(@Any)"),
        (2, "substr(str_join(str_split(@Str, \"a\"), @Piece), 0, 30)"), (6, "sb_str(@Builder)"), (6, "(\"\" + @Record[2])"),
        (6, "(\"\" + @Obj.P_s)"),
    ]),
    Family(Scalar, "1", &[
        (8, "@Int"), (4, "@Float"), (2, "2.5"), (6, "@Num"), (4, "@Piece"), (4, "@Str"), (3, "@Bool"), (2, "null"),
        (3, "18446744073709551616"), (10, "@Mixed[@Position]"), (2, "(@Scalar + @Piece)"), (WILD, "(@Scalar + @Small)"),
        (WILD, "(@Scalar - 1)"), (WILD, "(@Scalar * 2)"),
    ]),
    Family(Key, "1", &[
        (10, "@Small"), (4, "@Bits"), (6, "@Piece"), (2, "true"), (3, "[@Small, @Small]"), (2, "(@Small / 2)"), (WILD, "@Scalar"),
    ]),
    Family(Ints, "[1, 2]", &[
        (8, "[@Int, @Int, @Int]"), (4, "[3, 1, 4, 1, 5]"), (2, "[@Int]"), (2, "[]"), (4, "list_fill(@Small + 1, @Int)"),
        (3, "list_range(0, @Small + 1)"), (8, "list_push(@Ints, @Int)"), (4, "list_set(list_push(@Ints, 0), 0, @Int)"),
        (2, "list_slice(list_concat(@Ints, @Ints), 1, 9)"), (2, "list_reverse(@Ints)"), (2, "list_sort(@Ints)"),
        (4, "list_map(list_slice(@Ints, 0, 4), @Fun)"), (2, "list_filter(@Ints, |a| { a % 2 })"), (8, "@Grid[0]"),
        (6, "vec_to_list(@Vec)"), (3, "map_values(@Map)"), (6, "map_get(@Groups, @Key, [])"), (8, "@Obj.P_items"),
        (3, "get(\"__vars\", \"P_items\")"), (WILD, "list_push(@Ints, 0.5)"), (WILD, "list_pop(@Ints)"),
        (WILD, "list_set(@Ints, @Position, @Int)"),
    ]),
    Family(Floats, "[0.5, 1.5]", &[
        (6, "[@Float, @Float, @Float]"), (3, "list_fill(@Small + 1, @Float)"), (5, "list_push(@Floats, @Float)"),
        (WILD, "list_push(@Floats, @Bits)"),
    ]),
    Family(Bools, "[true, false]", &[
        (4, "[@Bool, @Bool]"), (4, "list_fill(@Small + 1, @Bool)"), (4, "list_push(@Bools, @Bool)"), (WILD, "list_push(@Bools, 1)"),
    ]),
    Family(Mixed, "[1, \"a\"]", &[
        (6, "[@Scalar, @Scalar]"), (2, "[]"), (4, "@Ints"), (4, "@Floats"), (4, "@Bools"), (3, "@Record"), (3, "[1, 2, 3]"),
        (6, "list_push(@Mixed, @Scalar)"), (2, "list_fill(@Small, @Scalar)"), (2, "list_slice(@Mixed, @Small)"),
        (2, "str_chars(@Piece)"), (2, "list_unique(@Mixed)"),
    ]),
    Family(Grid, "[[1, 2], [3]]", &[
        (6, "[@Ints, @Ints]"), (4, "[[1, 2, 3], [4, 5, 6]]"), (3, "[[@Int, @Int], [@Int, @Int]]"), (4, "list_fill(3, @Ints)"),
        (3, "list_fill(3, list_fill(3, @Int))"), (3, "[$Ints, $Ints]"), (4, "list_push(@Grid, @Ints)"),
    ]),
    Family(Record, "[1, 2, \"a\"]", &[
        (10, "[@Int, @Num, @Str]"), (6, "[@Int, @Int, @Piece]"), (8, "P_record(@Int, @Small)"), (3, "list_set(@Record, 0, @Int)"), (WILD, "[@Int]"),
        (WILD, "list_push(@Record, 1)"),
    ]),
    Family(Chain, "[]", &[(3, "[]"), (10, "[@Int, @Chain]"), (5, "@Chain[1]")]),
    Family(Map, "[1: 2]", &[
        (3, "[:]"), (4, "[0: @Int, \"a\": @Int]"), (8, "map_set(@Map, @Key, @Int)"), (4, "map_remove(@Map, @Key)"),
        (2, "map_merge(@Map, @Map)"),
    ]),
    Family(Groups, "[1: [2]]", &[(3, "[0: [1], 1: [2, 3]]"), (4, "map_set(@Groups, @Key, @Ints)")]),
    Family(Vec, "P_vec(1, 2)", &[(8, "P_vec(@Int, @Int)"), (2, "vec_new()")]),
    Family(Shelf, "P_shelf(1, 2)", &[(4, "P_shelf(@Piece + @Int, [@Int, @Piece])")]),
    Family(Builder, "sb_new()", &[(2, "sb_new()")]),
    Family(Bytes, "bytes_new(9)", &[(2, "bytes_new(9)"), (2, "bytes_from_str(\"ninebytes\" + @Piece)"), (WILD, "bytes_new(@Small)")]),
    Family(Fun, "(|k| { k })", &[(12, "(|k| {@closure})"), (2, "P_adder(@Int)"), (2, "P_after(@Fun, @Int)"), (2, "P_twice")]),
    Family(Obj, "\"P_o0\"", &[
        (6, "\"P_o0\""), (6, "\"P_o1\""), (4, "(\"P_o\" + @Small % 2)"), (4, "@Obj.P_next"), (2, "new(\"P_Base\", \"P_o2\")"),
        (2, "new(\"P_Derived\", \"P_o\" + @Small % 3)"), (WILD, "\"__vars\""), (WILD, "\"P_nobody\""),
    ]),
    Family(Any, "1", &[
        (10, "@Scalar"), (6, "@Int"), (4, "@Ints"), (4, "@Floats"), (4, "@Mixed"), (4, "@Grid"), (4, "@Record"), (4, "@Chain"),
        (4, "@Map"), (4, "@Groups"), (4, "@Vec"), (4, "@Fun"), (4, "@Word"), (6, "@Shelf[@Small]"), (4, "@Obj.P_any"), (2, "@Obj.type"), (2, "[1, [2]]"),
        (2, "get(\"__vars\", \"P_any\")"), (WILD, "@Any[@Position]"),
    ]),
];

#[rustfmt::skip]
pub const STATEMENTS: &[Form] = &[
    (8, "print(inspect(@Any))"), (4, "print(@Int)"),
    (10, "if @Bool {@block}"), (8, "if @Bool {@block} else {@block}"), (2, "if @Any {@block} elif @Bool {@block} else {@block}"),
    (8, "let $Int = $Int + @Int"), (4, "let $Int = $Int * @Edge + @Small"), (3, "let $Int = ($Int * 31 + @Int) % 1000003"),
    (8, "let $Float = $Float + @Float"), (8, "let $Num = $Num + @Num"), (4, "if @Bool { let $Num = $Num / 2 }"),
    (10, "let $Str = $Str + @Piece"), (4, "let $Str = @Str[@Position]"),
    (3, "if $Int % 2 == 0 { let $Int = $Int / 2 }"), (3, "if @Bool { let $Num = ($Num + 1) / 2 }"),
    (2, "let #a = $Int\nlet $Int = @Int\nprint(#a)"),
    (3, "print(try_call(|| {@caught}))"), (WILD, "if @Bool { fail(@Piece) }"), (WILD, "assert @Int != 3"),
    (4, "set_var(\"P_count\", get(\"__vars\", \"P_count\") + @Int)"), (2, "set_var(\"P_any\", @Any)"),
    (2, "set_var(\"P_\" + substr(\"count\", argv().length, 5), @Int)"),
    (4, "set_var(\"P_items\", list_push(get(\"__vars\", \"P_items\"), @Ints[0]))"),
    (2, "match @Any do\ncase [#a, #b] then print(#b)\ncase 1 then print(\"one\")\ncase _ then print(\"other\")\nend"),

    (12, "let $Ints = list_push($Ints, @Int)"),
    (12, "let #a = @Int\nif #a >= 0 and #a < $Ints.length { let $Ints = list_set($Ints, #a, @Int) }"),
    (6, "if $Ints { let $Ints[0] = $Ints[0] + @Int }"), (3, "if $Ints { let $Ints = list_pop($Ints) }"),
    (6, "let #a = $Ints\nif #a { let $Ints[0] = @Int }\nprint(#a)"), (WILD, "let $Ints[@Position] = @Int"),
    (6, "if $Ints.length > 1 {\n  let #a = $Ints[0]\n  let $Ints[0] = $Ints[1]\n  let $Ints[1] = #a\n}"),
    (8, "let $Floats = list_push($Floats, @Float)"), (8, "let $Floats[0] = @Float"),
    (8, "let $Bools = list_push($Bools, @Bool)"), (8, "let $Bools[0] = @Bool"),
    (10, "let $Mixed = list_push($Mixed, @Scalar)"), (8, "if $Mixed { let $Mixed[$Mixed.length - 1] = @Scalar }"),
    (10, "if $Grid[1] { let $Grid[1][0] = @Int }"), (6, "let $Grid[0] = list_push($Grid[0], @Int)"),
    (6, "let $Grid = list_set($Grid, 1, list_push($Grid[1], @Int))"), (4, "let $Grid[1] = $Grid[0]"),
    (6, "let #a = $Grid[0]\nif #a { let $Grid[0][0] = @Int }\nprint(#a)"), (WILD, "let $Grid[@Small][@Small] = @Int"),
    (6, "let #a = $Grid[1]\nlet $Grid = [[@Int], [@Int, 2]]\nprint(#a)"),
    (6, "let #a = $Grid[0]\nlet $Grid[0] = $Grid[1]\nlet $Grid[1] = list_push(#a, @Int)"),
    (6, "let #a = $Record[2]\nlet $Record = [@Int, 1, @Piece + @Int]\nprint(#a)"),
    (6, "let #a = $Mixed[0]\nif $Mixed { let $Mixed[0] = @Piece + @Int }\nprint(#a)"),
    (6, "let #a = $Chain[1][1]\nlet $Chain = [@Int, [1, #a]]"),
    (4, "let #a = || { $Ints }\nlet $Ints = list_push($Ints, @Int)\nprint(#a())"),
    (4, "let #a = $Str\nlet $Str = $Str + @Piece\nprint(#a)"),
    (3, "let #a = get(\"__vars\", \"P_any\")\nset_var(\"P_any\", @Piece + @Int)\nprint(#a)"),
    (4, "let #a = $Obj.P_s\n$Obj.P_s = @Piece + @Int\nprint(#a)"),
    (8, "let $Record[0] = @Int"), (8, "let $Record = [$Record[0] + 1, @Num, $Record[2]]"),
    (10, "let $Chain = [@Int, $Chain]"), (4, "print(P_walk([0, $Chain, [1, @Any]], $Ints, 0))"),
    (12, "let $Map[@Key] = @Int"), (8, "let #a = @Key\nlet $Map[#a] = map_get($Map, #a, 0) + @Int"),
    (6, "let $Map = map_remove($Map, @Key)"), (4, "let #a = $Map\nlet $Map[@Key] = @Int\nprint(#a)"),
    (8, "let $Groups[1] = list_push($Groups[1], @Int)"), (WILD, "let $Groups[@Key][0] = @Int"),
    (8, "let #a = @Key\nlet $Groups = map_set($Groups, #a, list_push(map_get($Groups, #a, []), @Int))"),
    (12, "vec_push(@Vec, @Int)"), (8, "if vec_len($Vec) > 1 { vec_set($Vec, 1, @Int) }"), (WILD, "vec_set(@Vec, @Small, @Int)"),
    (6, "let #a = $Vec[0]\nif vec_len(@Vec) { vec_push(@Vec, 0.5) }\nprint([#a, $Vec[0]])"),
    (8, "let #a = $Shelf[0]\nvec_set($Shelf, 0, @Piece + @Int)\nprint(#a)"), (4, "vec_push($Shelf, [@Int, @Piece])"),
    (6, "let #a = vec_get($Shelf, 1)[1]\nvec_set($Shelf, 1, [@Int, @Piece + @Int])\nprint(#a)"),
    (6, "let #a = $Shelf[0]\nvec_set($Shelf, 0, $Shelf[1])\nvec_set($Shelf, 1, #a)"),
    (10, "bytes_set($Bytes, @Small, @Bits band 255)"), (WILD, "bytes_set($Bytes, @Int, @Int)"),
    (10, "sb_push($Builder, @Piece)"), (6, "sb_push(@Builder, @Bits)"),

    (12, "let #a = @Obj\n#a.P_n = @Int"), (8, "$Obj.P_n += @Int"), (5, "$Obj.P_m = $Obj.P_n"), (4, "$Obj.P_f = @Float"),
    (8, "$Obj.P_items = list_push($Obj.P_items, @Int)"), (4, "$Obj.P_s = $Obj.P_s + @Piece"), (4, "$Obj.P_any = @Any"),
    (3, "if $Obj.P_items { $Obj.P_items = list_set($Obj.P_items, 0, @Int) }"), (WILD, "$Obj.P_items = list_set($Obj.P_items, @Small, 1)"),
    (3, "let #a = $Obj.P_items\n$Obj.P_items = list_push($Obj.P_items, @Int)\nprint(#a)"), (4, "$Obj.P_next = @Obj"),
    (3, "set_var(@Obj, \"P_\" + \"nm\"[@Small % 2], @Int)"), (4, "$Obj.P_step(@Int)"), (3, "$Obj.type = \"P_Derived\""),
    (2, "object_delete($Obj)\nprint($Obj.P_n)\nnew(\"P_Base\", $Obj)"), (WILD, "object_delete(@Obj)"),
    (4, "class P_Derived inherits P_Base {\nfield P_m = @Int\nmake a function called P_step takes k returns r@method\nend\n}\nprint($Obj.P_step(1))"),
    (2, "class P_Derived inherits P_Base {}\nprint($Obj.P_step(1))"),
];

#[rustfmt::skip]
pub const LOOPS: &[Form] = &[
    (16, "let #i = 0\nwhile #i < @Small + 2 {@loop  let #i = #i + 1\n}"),
    (10, "let #i = 0\nwhile #i < 6 {@loop  let #i = #i + 1\n}\nprint(#i)"),
    (4, "let #i = @Small\nwhile #i >= 0 {@loop  let #i = #i - 1\n}"),
    (3, "let #i = 1\nwhile #i <= 100 {@loop  let #i = #i * 2\n}"),
    (3, "let #i = 9223372036854775803\nwhile #i <= 9223372036854775807 {@loop  let #i = #i + 1\n}\nprint(#i)"),
    (2, "let #i = 9223372036854775800\nwhile #i < 9223372036854775807 {@loop  let #i = #i + 2\n}\nprint(#i)"),
    (2, "let #i = -9223372036854775805\nwhile #i > -9223372036854775810 {@loop  let #i = #i - 1\n}"),
    (2, "let #a = @Edge\nlet #i = #a - 3\nwhile #i != #a + 3 {@loop  let #i = #i + 1\n}"),
    (2, "let #i = 0\nwhile #i < 5 {@loop  let #i = #i + 1\n  if #i == 3 { let #i = #i + 0.5 }\n}"),
    (8, "let #a = 0\nwhile #a < 3 {\n  let #i = #a\n  while #i < 4 {@loop  let #i = #i + 1\n}\n  let #a = #a + 1\n}"),
    (2, "let #i = 0\nwhile #i < 7 / 2 {@loop  let #i = #i + 1\n}"),
    (8, "for #i in list_range(0, @Small + 1) {@each}"), (2, "for #i in list_range(@Small, -2, -2) {@each}"),
    (6, "for #i in list_slice(@Ints, 0, 6) {@each}"),
    (8, "let #i = 0\nwhile #i < $Ints.length and #i < 7 {@loop  print($Ints[#i])\n  let #i = #i + 1\n}"),
    (8, "let #i = 0\nwhile #i < $Ints.length {\n  let $Int = $Int + $Ints[#i]\n  let #i = #i + 1\n}"),
    (6, "let #i = 0\nwhile #i <= $Ints.length {\n  print($Ints[#i - 1] + $Ints[#i])\n  let #i = #i + 1\n}"),
    (8, "let #i = 1\nwhile #i < $Ints.length {\n  let $Ints[#i] = $Ints[#i - 1] + @Small\n  let #i = #i + 1\n}"),
    (5, "let #i = 0\nlet #a = $Ints\nwhile #i < #a.length {\n  let $Ints[#i] = #i\n  if #i == 1 { let #a = $Ints }\n  let #i = #i + 1\n}\nprint(#a)"),
    (6, "let #i = 0\nwhile #i < $Floats.length {\n  let $Floats[#i] = $Floats[#i] * 0.5 + #i\n  let #i = #i + 1\n}"),
    (6, "let #i = 0\nwhile #i < $Mixed.length {\n  let $Mixed[#i] = $Mixed[#i] == 1\n  let #i = #i + 2\n}"),
    (8, "for #i, #a in $Grid {\n  for #b in list_range(0, #a.length) { let $Grid[#i][#b] = $Grid[0][#b] + #i }\n}"),
    (8, "let #i = 0\nwhile #i < $Str.length {\n  if $Str[#i] == @Piece { print(char_code($Str, #i)) }\n  let #i = #i + 1\n}"),
    (5, "for #i, #a in substr(@Str, 0, 6) {\n  print(#a)@each}"),
    (4, "let #a = @Int\nlet #b = @Small\nlet #i = @Small - 2\nwhile #i < #b {\n  let $Ints = list_push($Ints, #a)\n  let #i = #i + 1\n}\nprint([#i, $Ints])"),
    (3, "let #a = @Small\nlet #b = $Bools\nwhile $Bools.length <= #a + 2 { let $Bools = list_push($Bools, true) }\nprint([#b, $Bools])"),
    (3, "let #a = @Str\nlet #b = []\nfor #i in list_range(0, @Small) { let #b = list_push(#b, #a) }\nprint(#b)"),
    (4, "let #a = []\nlet #i = 0\nwhile #i <= $Ints.length {\n  let #a = list_push(#a, @Float)\n  let $Grid = list_push($Grid, [#i])\n  let #i = #i + 3\n}\nprint(#a)"),
    (6, "for #a, #b in $Map { let $Map[#a] = #b + 1 }"),
    (8, "let #a = $Chain\nwhile #a {\n  let $Int = $Int + #a[0]\n  let #a = #a[1]\n}"),
    (6, "let #i = 0\nwhile #i < vec_len($Vec) and #i < 7 {@loop  print($Vec[#i])\n  let #i = #i + 1\n}"),
];

/// What a program that uses a type must define, and run first.
#[rustfmt::skip]
pub const PRELUDES: &[(Type, &str)] = &[
    (Int, "set_var(\"P_count\", 0)"),
    (Ints, "set_var(\"P_items\", [1, 2])"),
    (Vec, "fn P_vec(a, b) {\n  let v = vec_new()\n  vec_push(v, a)\n  vec_push(v, b)\n  return v\n}"),
    (Shelf, "fn P_shelf(a, b) {\n  let v = vec_new()\n  vec_push(v, a)\n  vec_push(v, b)\n  return v\n}"),
    (Record, "fn P_record(n, depth) {\n  if depth < 4 { return [n, 1, @Piece] }\n  let inner = P_record(n, depth - 4)\n  \
              return [inner[0] + 1, inner[1], inner[2] + depth]\n}"),
    (Chain, "fn P_walk(node, items, depth) {\n  if depth > 3 { return items[depth - 4] }\n  if node.length < 2 { return node }\n  \
             let parts = [P_walk(node[1], list_push(items, depth), depth + 1)]\n  \
             for part in list_range(2, min(node.length, 4)) { let parts = list_push(parts, P_walk(node[part], items, depth + 2)) }\n  \
             return parts\n}"),
    (Fun, "fn P_adder(n) { return |k| { k + n } }"),
    (Fun, "fn P_after(f, n) { return |k| { return f(k - n) } }"),
    (Fun, "fn P_twice(k) { return k * 2 }"),
    (Obj, "class P_Base {\nfield P_n = 1\nfield P_m = 2\nfield P_f = 0.5\nfield P_s = \"s\"\nfield P_items = [1, 2]\n\
           field P_next = \"P_o0\"\nmake a function called P_step takes k returns r@method\nend\n}"),
    (Obj, "class P_Derived inherits P_Base {\nmake a function called P_step takes k returns r@method\nend\n}"),
    (Obj, "new(\"P_Base\", \"P_o0\")\nnew(\"P_Derived\", \"P_o1\")"),
];

/// What may turn up where the optimiser expects this type.
#[rustfmt::skip]
pub fn impostors(of: Type) -> &'static [Form] {
    match of {
        Int => &[(4, "2.5"), (2, "3.0"), (3, "null"), (4, "18446744073709551616"), (WILD, "true")],
        Bits => &[(4, "@Edge"), (WILD, "mod_make(5, 4294967296)"), (WILD, "2.0")],
        Float => &[(4, "1"), (2, "null"), (2, "(0.0 / 0.0)")],
        Word => &[(4, "mod_make(5, 4294967296)"), (WILD, "5")],
        Str => &[(4, "\"añ😀b\""), (4, "12"), (WILD, "[\"a\", \"b\"]")],
        Ints => &[(4, "[1, 0.5, 3]"), (2, "[0.5, 1.5]"), (3, "[2, null, 18446744073709551616]"), (2, "[]"), (WILD, "null"), (WILD, "[0: 1]")],
        Floats => &[(4, "[0.5, 1, 2.5]"), (4, "[1, 0]"), (WILD, "[]")],
        Bools => &[(4, "[true, 0, 1]"), (4, "[1, 0]"), (WILD, "[]")],
        Grid => &[(4, "[[1, 0.5], [2]]"), (4, "[[0.5], [1, 2], []]"), (WILD, "[1, 2]")],
        Record => &[(4, "[0.5, 1, 2]"), (4, "[1, 2, 3]"), (WILD, "[1]"), (WILD, "[0: 1, 1: 2, 2: 3]")],
        Fun => &[(4, "(|k| { 0.5 })"), (2, "(|| { 7 })"), (2, "(|j, k| { j + k })"), (2, "(|rest| { rest.length })")],
        Obj => &[(4, "\"P_o1\""), (WILD, "1")],
        Bool | Scalar | Any => &[(2, "0"), (2, "0.5"), (2, "\"\""), (2, "null"), (2, "\"ab\"")],
        _ => &[],
    }
}

pub fn family(of: Type) -> &'static Family {
    FAMILIES.iter().find(|family| family.0 == of).expect("every type has a family")
}

pub fn type_named(name: &str) -> Option<Type> {
    static BY_NAME: LazyLock<HashMap<String, Type>> =
        LazyLock::new(|| FAMILIES.iter().map(|Family(of, ..)| (format!("{of:?}"), *of)).collect());
    BY_NAME.get(name).copied()
}
