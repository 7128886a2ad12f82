/** Built around EliminateAutoBox: each box is opened as soon as it is made, and some are the shared ones. */
public class Boxing {
    static Integer halve(Integer value) {
        return value >> 1;
    }

    static long round() {
        long total = 0;
        for (int i = 0; i < 1000; i++) total = Long.rotateLeft(total, 1) + halve(halve(i));
        return total;
    }

    public static void main(String[] args) {
        long total = 0;
        for (int i = 0; i < 20_000; i++) total += round();
        System.out.println(total);
    }
}
