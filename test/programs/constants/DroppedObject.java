// Code that took a field's object for a constant does not keep it alive once the field is cleared.
// EXPECT: DroppedObject::read bets on unchanged_field
import java.lang.ref.WeakReference;

public class DroppedObject {
    static int[] table = {1, 2, 3};

    static int read(int i) {
        return table[i % 3];
    }

    public static void main(String[] args) {
        WeakReference<int[]> weak = new WeakReference<>(table);
        int sum = 0;
        for (int i = 0; i < 8000; i++) sum += read(i);
        table = null;
        System.gc();
        System.out.println(sum + " " + (weak.get() == null));
    }
}
