let rec safe (q : int) diag = function
  | [] -> true
  | c :: rest -> q <> c && q <> c + diag && q <> c - diag && safe q (diag + 1) rest

let rec append_safe q xs acc =
  if q <= 0 then acc
  else if safe q 1 xs then append_safe (q - 1) xs ((q :: xs) :: acc)
  else append_safe (q - 1) xs acc

let rec extend n acc = function [] -> acc | xs :: rest -> extend n (append_safe n xs acc) rest
let rec solutions n row = if row = 0 then [ [] ] else extend n [] (solutions n (row - 1))

let () =
  let n = int_of_string Sys.argv.(1) in
  Printf.printf "%d\n" (List.length (solutions n n))
