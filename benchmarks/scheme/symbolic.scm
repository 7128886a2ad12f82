;; Differentiates and evaluates expressions: symbols, association lists, quasiquote, map and apply.
(define (derivative e)
  (cond ((not (pair? e)) (if (eq? e 'x) 1 0))
        ((memq (car e) '(+ -)) `(,(car e) ,@(map derivative (cdr e))))
        (else `(+ (* ,(derivative (cadr e)) ,(caddr e)) (* ,(cadr e) ,(derivative (caddr e)))))))

(define operators `((+ . ,+) (- . ,-) (* . ,*)))

(define (value-of e bindings)
  (cond ((number? e) e)
        ((symbol? e) (cdr (assq e bindings)))
        (else (apply (cdr (assq (car e) operators))
                     (map (lambda (part) (value-of part bindings)) (cdr e))))))

(define expression '(+ (* 3 (* x x)) (* a (* x (- x b))) (* b x) 5))

(display (do ((i 0 (+ i 1))
              (sum 0 (+ sum (value-of (derivative expression) `((x . ,(remainder i 100)) (a . 2) (b . 7))))))
             ((= i 1000000) sum)))
(newline)
