;; Builds, splits and searches strings.
(define (join words)
  (if (null? words) "" (string-append (car words) " " (join (cdr words)))))

(define (split text)
  (let loop ((i 0) (start 0) (words '()))
    (cond ((= i (string-length text)) (reverse words))
          ((char=? (string-ref text i) #\space) (loop (+ i 1) (+ i 1) (cons (substring text start i) words)))
          (else (loop (+ i 1) start words)))))

(define (palindrome? text)
  (string=? text (list->string (reverse (string->list text)))))

(define (numerals from count)
  (if (= count 0) '() (cons (number->string from) (numerals (+ from 1) (- count 1)))))

(define (count-if test items)
  (do ((items items (cdr items))
       (count 0 (if (test (car items)) (+ count 1) count)))
      ((null? items) count)))

(display (do ((from 0 (+ from 20))
              (found 0 (+ found (count-if palindrome? (split (join (numerals from 20)))))))
             ((= from 3000000) found)))
(newline)
