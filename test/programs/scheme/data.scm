;; Numbers, lists, strings, vectors and tables, with each primitive called directly and as a value.
(define (show . values) (write values) (newline))

(show (+) (*) (+ 5) (- 5) (- 10 1 2) (/ 2.0) (/ 12 2 3) (< 1 2 3) (< 1 3 2) (max 1 2.0 0) (min 4) (gcd 12 18) (lcm 4 6))
(show (apply + '()) (apply - '(5)) (apply + 1 2 '(3 4)) (apply < '(1 2 3)) (apply = '(1 1 2)) (apply max '(3 9 2)))
(show (+ 9223372036854775807 1) (- -9223372036854775808 1) (* 4294967296 4294967296) (- -9223372036854775808))
(show (quotient -9223372036854775808 -1) (- (expt 2 64) (expt 2 64)) (eqv? (expt 10 30) (expt 10 30)) (exact 1e18))
(show (quotient -7 2) (remainder -7 2) (modulo -7 2) (modulo 7 -2) (modulo (- (expt 10 20)) 7) (expt 3 50) (expt 2.0 3))
(show (sqrt 16) (sqrt 2.25) (round 2.5) (floor -1.5) (truncate -1.5) (inexact 3) 1.5e100 -0.25 #xFF #b-101 (= 1 1.0) (eqv? 1 1.0))
(show (number->string 255 2) (string->number "1e3") (string->number "x") (call-with-values (lambda () (exact-integer-sqrt 17)) list))

(show (append '(1) '(2) '() '(3 . 4)) (append) (reverse '(1 2 3)) (list-tail '(1 2 3) 2) (cadadr '(1 (2 3))) (map cadr '((1 2))))
(show (map + '(1 2) '(10 20)) (filter odd? '(1 2 3)) (fold-left - 0 '(1 2)) (fold-right cons '() '(1 2)) (list 1 2 3 4 5 6 7 8 9))
(show (member "b" '("a" "b")) (assoc '(1) '(((1) . x))) (memq 'c '(a b)) (list? '(1 . 2)) (equal? '#(1 (2 "x")) (vector 1 (list 2 "x"))))
(let ((p (list 1 2))) (set-car! p 'a) (set-cdr! (cdr p) 'c) (show p (map list '(1) '(2)) (apply vector '(1 2))))

(show (string-append "a" "bc" "") (substring "hello" 1 3) (string-length "naïve😀") (string->list "a b") (string<? "a" "b" "c"))
(show "tab\tquote\"\x41;" #\newline #\x41 #\( (char->integer #\λ) (symbol->string 'a-b) (eq? (string->symbol "x") 'x))
(let ((s (make-string 2 #\x))) (string-set! s 1 #\y) (show s (list->string (map char-upcase (string->list s)))))
(let ((v (make-vector 3 0))) (vector-set! v 1 'x) (show v (vector-length v) (vector->list v) (vector-map + '#(1 2) '#(3 4))))

(let ((by-value (make-hashtable equal-hash equal?)) (by-identity (make-eqv-hashtable)))
  (do ((i 0 (+ i 1))) ((= i 3000))
    (hashtable-update! by-value (list (remainder i 7) "key") (lambda (n) (+ n 1)) 0)
    (hashtable-set! by-identity (* i (expt 2 60)) i))
  (hashtable-delete! by-value '(0 "key"))
  (show (hashtable-size by-value) (hashtable-ref by-value '(1 "key") #f) (hashtable-ref by-identity (expt 2 70) #f)))
#| A comment #| in a comment |# |# #;(and a datum)
