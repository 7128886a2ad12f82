;; The Mandelbrot set, and a numerical integral.
(define (escapes-after cr ci)
  (let loop ((zr 0.0) (zi 0.0) (n 0))
    (if (or (= n 200) (> (+ (* zr zr) (* zi zi)) 4.0))
        n
        (loop (+ (- (* zr zr) (* zi zi)) cr) (+ (* 2.0 zr zi) ci) (+ n 1)))))

(define (mandelbrot size)
  (do ((y 0 (+ y 1))
       (sum 0 (do ((x 0 (+ x 1))
                   (sum sum (+ sum (escapes-after (- (/ (* 3.0 x) size) 2.0) (- (/ (* 2.0 y) size) 1.0)))))
                  ((= x size) sum))))
      ((= y size) sum)))

(define (integrate f from to steps)
  (let ((width (/ (- to from) steps)))
    (do ((i 0 (+ i 1))
         (area 0.0 (+ area (f (+ from (* width (+ i 0.5)))))))
        ((= i steps) (* area width)))))

(display (mandelbrot 700))
(newline)
(display (round (* 4e6 (integrate (lambda (x) (sqrt (- 1.0 (* x x)))) 0.0 1.0 10000000))))
(newline)
