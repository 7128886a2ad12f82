;; Expressions compiled to closures, and a function in continuation-passing style.
(define (compile-expression e)
  (cond ((number? e) (lambda (x) e))
        ((symbol? e) (lambda (x) x))
        (else (let ((a (compile-expression (cadr e))) (b (compile-expression (caddr e))))
                (case (car e)
                  ((+) (lambda (x) (+ (a x) (b x))))
                  ((*) (lambda (x) (* (a x) (b x))))
                  (else (lambda (x) (remainder (a x) (b x)))))))))

(define polynomial (compile-expression '(% (+ (* x (+ (* x 3) 5)) (* 7 (+ x 11))) 1009)))

(define (fib-k n k)
  (if (< n 2)
      (k n)
      (fib-k (- n 1) (lambda (a) (fib-k (- n 2) (lambda (b) (k (+ a b))))))))

(define (make-counter)
  (let ((count 0))
    (lambda (step) (set! count (+ count step)) count)))

(let ((total (make-counter)))
  (do ((i 0 (+ i 1))) ((= i 20000000))
    (total (polynomial i)))
  (display (list (total 0) (fib-k 37 (lambda (n) n))))
  (newline))
