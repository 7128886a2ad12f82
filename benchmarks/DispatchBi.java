/** Virtual dispatch: hit-testing a mixture of two shapes. */
public class DispatchBi extends Benchmark {
    abstract static class Shape {
        final int x;
        final int y;

        Shape(int x, int y) {
            this.x = x;
            this.y = y;
        }

        abstract boolean contains(int px, int py);

        abstract int area();
    }

    static final class Circle extends Shape {
        private final int radius;

        Circle(int x, int y, int radius) {
            super(x, y);
            this.radius = radius;
        }

        @Override
        boolean contains(int px, int py) {
            return (px - x) * (px - x) + (py - y) * (py - y) <= radius * radius;
        }

        @Override
        int area() {
            return 355 * radius * radius / 113;
        }
    }

    static final class Box extends Shape {
        private final int width;
        private final int height;

        Box(int x, int y, int width, int height) {
            super(x, y);
            this.width = width;
            this.height = height;
        }

        @Override
        boolean contains(int px, int py) {
            return px >= x && px < x + width && py >= y && py < y + height;
        }

        @Override
        int area() {
            return width * height;
        }
    }

    private final Shape[] shapes = new Shape[500];

    DispatchBi() {
        super(12, 975_956_456);
        Rng rng = new Rng(2);
        for (int i = 0; i < shapes.length; i++) {
            int x = rng.nextInt(1000);
            int y = rng.nextInt(1000);
            int size = 10 + rng.nextInt(200);
            shapes[i] = rng.nextInt(5) < 3 ? new Circle(x, y, size) : new Box(x, y, size, 220 - size);
        }
    }

    private long areaCovering(int x, int y) {
        long area = 0;
        for (Shape shape : shapes) {
            if (shape.contains(x, y)) {
                area += shape.area();
            }
        }
        return area;
    }

    @Override
    long round() {
        long total = 0;
        for (int y = 0; y < 1000; y += 32) {
            for (int x = 0; x < 1000; x += 32) {
                total += areaCovering(x, y);
            }
        }
        return total;
    }

    public static void main(String[] args) {
        new DispatchBi().measure(args);
    }
}
