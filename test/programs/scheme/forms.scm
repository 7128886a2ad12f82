;; The special forms, and the scope of names.
(define (show . values) (write values) (newline))

(show (let loop ((i 0) (all '())) (if (= i 3) all (loop (+ i 1) (cons (lambda () i) all))) 'kept))
(show (map (lambda (f) (f)) (do ((i 0 (+ i 1)) (all '() (cons (lambda () (set! i (* i 2)) i) all))) ((= i 3) all))))
(show (let count ((n 5)) (if (= n 0) 0 (+ 1 (count (- n 1))))) (let self ((n 0)) (if (= n 0) (procedure? self) #f)))
(show (let outer ((i 0) (sum 0))
        (if (= i 4) sum (let inner ((j 0) (sum sum)) (if (= j i) (outer (+ i 1) sum) (inner (+ j 1) (+ sum j)))))))
(show (+ 1 (let loop ((i 0)) (if (< i 30000) (loop (+ i 1)) i)) (vector-ref (vector 1 (do ((i 0 (+ i 1))) ((= i 9) i))) 1)))
(show (let loop ((a 1) (b 2) (n 3)) (or (and (= n 0) (list a b)) (loop b a (- n 1)))))
(show (let ((x 1)) (let ((x 2) (y x)) (let* ((x (+ x 1)) (x (* x x))) (list x y)))))
(show (letrec ((ev? (lambda (n) (if (= n 0) #t (od? (- n 1))))) (od? (lambda (n) (if (= n 0) #f (ev? (- n 1)))))) (ev? 100001)))

(define (inner-definitions)
  (define (early) (later (+ base 1)))
  (define base 10)
  (define (later x) (* x 2))
  (define (replaced) 1)
  (set! replaced (lambda () 2))
  (list (early) (replaced)))
(show (inner-definitions))

(show (cond ((assv 2 '((1 . a) (2 . b))) => cdr) (else 'no)) (cond (#f 1) ((+ 1 1))) (and) (or) (and 1 2) (or #f 3))
(show (map (lambda (x) (case x ((1 2) 'small) ((#\a) 'letter) ((a b) 'symbol) (else 'other))) '(2 #\a b 9)))
(show (when (> 2 1) 'a 'b) (unless (> 1 2) 'c) (not (or #f (not 1))) (if (and 1 (or #f '())) 'yes 'no))
(show (let ((x 5) (xs '(1 2))) (list `(a ,x ,@xs . ,x) `#(,x ,@xs) `(,@xs) `(1 . 2) `,x)))
(show (equal? `(1 `(2 ,(3 ,(+ 1 3)))) '(1 (quasiquote (2 (unquote (3 4)))))))
(show (let ((if list) (else #f)) (if 1 2 (cond (else 1) (#t 2)))))

(define many (lambda (a b c d e f g h i) (list a e i)))
(define area (case-lambda ((r) (* 3 r r)) ((w h) (* w h)) ((a . more) more) ((a b c) 'never)))
(show (many 1 2 3 4 5 6 7 8 9) (apply many '(9 8 7 6 5 4 3 2 1)) (area 2) (area 2 3) (area 1 2 3) ((lambda all all)))
(show (let-values (((q r) (values 7 2)) ((a . b) (values 1 2 3))) (let*-values (((x) (+ q r)) (all (values x a b))) all)))

;; A primitive keeps its meaning until the program defines its name.
(define first-abs abs)
(define (abs x) (list 'own (first-abs x)))
(show (abs -3))
