(define size 10)

(define (build n)
  (if (= n 0) '() (cons (make-vector 20 n) (build (- n 1)))))

(define (run) (length (build size)))

(define (run-often)
  (do ((i 0 (+ i 1))) ((= i 300000))
    (run)))
