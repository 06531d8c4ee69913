type expr = Var of int | Val of int | Add of expr * expr | Mul of expr * expr

let rec mk n v =
  if n = 0 then if v = 0 then Var 1 else Val v
  else Add (mk (n - 1) (v + 1), mk (n - 1) (if v > 0 then v - 1 else 0))

let rec append_add a b = match a with Add (l, r) -> Add (l, append_add r b) | _ -> Add (a, b)
let rec append_mul a b = match a with Mul (l, r) -> Mul (l, append_mul r b) | _ -> Mul (a, b)

let rec reassoc e =
  match e with
  | Add (l, r) -> append_add (reassoc l) (reassoc r)
  | Mul (l, r) -> append_mul (reassoc l) (reassoc r)
  | _ -> e

let rec cfold e =
  match e with
  | Add (l, r) -> (
      match (cfold l, cfold r) with
      | Val a, Val b -> Val (a + b)
      | Val a, Add (f, Val b) | Val a, Add (Val b, f) -> Add (Val (a + b), f)
      | f, g -> Add (f, g))
  | Mul (l, r) -> (
      match (cfold l, cfold r) with
      | Val a, Val b -> Val (a * b)
      | Val a, Mul (f, Val b) | Val a, Mul (Val b, f) -> Mul (Val (a * b), f)
      | f, g -> Mul (f, g))
  | _ -> e

let rec eval = function
  | Var _ -> 0
  | Val n -> n
  | Add (l, r) -> eval l + eval r
  | Mul (l, r) -> eval l * eval r

let () =
  let e = mk (int_of_string Sys.argv.(1)) 1 in
  let before = eval e in
  Printf.printf "%d %d\n" before (eval (cfold (reassoc e)))
