;; Digits of pi by a spigot, a large factorial, and sums that go in and out of a machine word.
(define (pi-checksum digits)
  (let loop ((q 1) (r 0) (t 1) (k 1) (left digits) (sum 0))
    (if (= left 0)
        sum
        (let ((digit (quotient (+ (* q 3) r) t)))
          (if (= digit (quotient (+ (* q 4) r) t))
              (loop (* q 10) (* 10 (- r (* digit t))) t k (- left 1) (+ sum digit))
              (let ((odd (+ (* 2 k) 1)))
                (loop (* q k) (* (+ (* q 2) r) odd) (* t odd) (+ k 1) left sum)))))))

(define (factorial n)
  (if (= n 0) 1 (* n (factorial (- n 1)))))

(define (overflowing rounds)
  (do ((i 0 (+ i 1))
       (x 1 (modulo (+ (* x 6364136223846793005) i) 1000000000000000003)))
      ((= i rounds) x)))

(display (list (pi-checksum 2500) (modulo (factorial 15000) 1000000007) (overflowing 2000000)))
(newline)
