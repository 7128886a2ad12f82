;; Recursion five million deep.
(define (count-down n)
  (if (= n 0) '() (cons n (count-down (- n 1)))))

(define (sum items)
  (if (null? items) 0 (+ (car items) (sum (cdr items)))))

(display (do ((round 0 (+ round 1))
              (total 0 (+ total (sum (count-down 5000000)))))
             ((= round 5) total)))
(newline)
