// HashMap.hash has met many classes of key, but each caller's copy of it has met one, which is then inlined.
//
// RUN: rm -rf %t && %javac -d %t %s
// RUN: %hunch run -Xbatch -XX:+VerifyIR -XX:PrintIR=Contexts::lookUp -XX:EventLog=%t/log -cp %t Contexts | FileCheck %s
// RUN: FileCheck %s --check-prefix=LOG < %t/log
// CHECK: graph Contexts::lookUp
// CHECK-NOT: dispatch java.lang.Object::hashCode
// CHECK: warm: 60000
// CHECK: changed: 1
// LOG: "event":"deoptimize","time_us":{{[0-9]+}},"method":"java.util.HashMap::hash"{{.*}}"reason":"class_check"{{.*}}"context":"Contexts::lookUp:
//
// RUN: %hunch run -Xbatch -XX:-UseContextProfiles -XX:PrintIR=Contexts::lookUp -cp %t Contexts \
// RUN:   | FileCheck %s --check-prefix=OFF
// OFF: dispatch java.lang.Object::hashCode
// OFF: warm: 60000
import java.util.HashMap;
import java.util.List;

public class Contexts {
    static class Key {
        @Override
        public int hashCode() {
            return 17;
        }
    }

    static int lookUp(HashMap<Object, Integer> map, Object key) {
        return map.get(key);
    }

    static int lookUpAny(HashMap<Object, Integer> map, Object key) {
        return map.get(key);
    }

    public static void main(String[] args) {
        Object key = new Key();
        Object[] others = {"text", 7, 8L, 'c', 0.5, List.of()};
        HashMap<Object, Integer> map = new HashMap<>();
        map.put(key, 1);
        for (Object other : others) map.put(other, 1);
        for (int i = 0; i < 60_000; i++) lookUpAny(map, others[i % others.length]);
        int found = 0;
        for (int i = 0; i < 60_000; i++) found += lookUp(map, key);
        System.out.println("warm: " + found);
        System.out.println("changed: " + lookUp(map, "text"));
    }
}
