import java.io.File;
import java.util.*;
import org.graalvm.visualvm.lib.jfluid.heap.*;

/** Prints what VisualVM's parser finds of HeapDumps.Planted in a dump. */
public class ReadDump {
    static String textOf(Object string) {
        StringBuilder text = new StringBuilder();
        for (Object each : ((PrimitiveArrayInstance) ((Instance) string).getValueOfField("value")).getValues())
            text.append((char) Integer.parseInt((String) each));
        return text.toString();
    }

    public static void main(String[] args) throws Exception {
        Heap heap = HeapFactory.createHeap(new File(args[0]));
        JavaClass type = heap.getJavaClassByName("HeapDumps$Planted");
        System.out.println("extends " + type.getSuperClass().getName() + ", count " + type.getValueOfStaticField("count"));
        List<String> lines = new ArrayList<>();
        for (Object each : type.getInstances()) {
            Instance planted = (Instance) each;
            Instance root = planted;
            while (root != null && !root.isGCRoot()) root = root.getNearestGCRootPointer();
            lines.add(textOf(planted.getValueOfField("name")) + " " + planted.getValueOfField("inherited") + " "
                      + planted.getValueOfField("ratio") + " " + ((PrimitiveArrayInstance) planted.getValueOfField("numbers")).getValues()
                      + (root == null ? " unreachable" : root == planted ? " in a frame" : " reachable"));
        }
        lines.stream().sorted().forEach(System.out::println);
        for (Object root : heap.getGCRoots())
            if (root instanceof ThreadObjectGCRoot thread && Arrays.toString(thread.getStackTrace()).contains("HeapDumps.main"))
                System.out.println("thread " + textOf(thread.getInstance().getValueOfField("name")));
    }
}
