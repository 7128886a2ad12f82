/** Built around UseTypeProfile: two classes of shape are loaded, but the hot call meets one. */
public class Devirtualization {
    interface Shape {
        int area();
    }

    record Square(int side) implements Shape {
        public int area() {
            return side * side;
        }
    }

    record Strip(int length) implements Shape {
        public int area() {
            return length;
        }
    }

    static final Shape unused = new Strip(1);
    static final Shape[] shapes = new Shape[1000];

    static {
        for (int i = 0; i < shapes.length; i++) shapes[i] = new Square(i);
    }

    static long round() {
        long total = 0;
        for (Shape shape : shapes) total += shape.area();
        return total;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int i = 0; i < 20_000; i++) total += round();
        System.out.println(total);
    }
}
