;; A state machine whose states call each other in tail position. It counts the runs of a random stream.
(define (next seed) (modulo (+ (* seed 1103515245) 12345) 536870909))

(define (low left seed runs)
  (cond ((= left 0) runs)
        ((< (remainder seed 16) 15) (low (- left 1) (next seed) runs))
        (else (rising (- left 1) (next seed) runs))))

(define (rising left seed runs)
  (cond ((= left 0) runs)
        ((even? seed) (high (- left 1) (next seed) (+ runs 1)))
        (else (low (- left 1) (next seed) runs))))

(define (high left seed runs)
  (cond ((= left 0) runs)
        ((> (remainder seed 16) 0) (high (- left 1) (next seed) runs))
        (else (low (- left 1) (next seed) runs))))

(display (low 80000000 1 0))
(newline)
