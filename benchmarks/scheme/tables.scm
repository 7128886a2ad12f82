;; Hash tables with numbers and with strings as keys.
(import (rnrs hashtables))

(define (collatz-lengths limit)
  (let ((known (make-eqv-hashtable)))
    (define (steps n)
      (or (hashtable-ref known n #f)
          (let ((count (+ 1 (steps (if (even? n) (quotient n 2) (+ (* 3 n) 1))))))
            (hashtable-set! known n count)
            count)))
    (hashtable-set! known 1 0)
    (do ((n 1 (+ n 1))
         (longest 0 (max longest (steps n))))
        ((> n limit) longest))))

(define (distinct-words count)
  (let ((seen (make-hashtable string-hash string=?)))
    (do ((i 0 (+ i 1))) ((= i count) (hashtable-size seen))
      (hashtable-update! seen (number->string (modulo (* i i) 50021)) (lambda (n) (+ n 1)) 0))))

(display (list (collatz-lengths 700000) (distinct-words 2000000)))
(newline)
