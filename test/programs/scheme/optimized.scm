;; A loop is compiled for floats, though another line adds mixed numbers. Then it meets integers, and is undone.
;; EXPECT: integral*::call1 reaches tier 4
;; EXPECT: integral*::call1 traps for unstable_if
(define (mixed a b) (+ a b))

(define (integral step)
  (do ((i 0 (+ i 1)) (sum step (+ sum step))) ((= i 50) sum)))

(do ((i 0 (+ i 1))) ((= i 3000))
  (mixed (if (odd? i) i 0.5) (expt 2 (remainder i 70)))
  (integral 0.25))
(display (list (integral 0.25) (integral 4611686018427387904)))
(newline)
