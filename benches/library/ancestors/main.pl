:- initialization(main, main).
:- dynamic parent/2.

ancestor(A, D) :- parent(A, D).
ancestor(A, D) :- parent(A, M), ancestor(M, D).

add_child(Child) :-
    Parent is Child // 2,
    atom_concat(n, Parent, ParentName),
    atom_concat(n, Child, ChildName),
    assertz(parent(ParentName, ChildName)).

pairs(Count) :- findall([A, D], ancestor(A, D), Pairs), length(Pairs, Count).

main([Text]) :-
    atom_number(Text, Passes),
    forall(between(2, 10001, Child), add_child(Child)),
    aggregate_all(sum(Count), (between(1, Passes, _), pairs(Count)), Total),
    writeln(Total).
