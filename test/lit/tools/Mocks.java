// Mockito mocks a final class whose methods are compiled at tier 4, and are inlined into their caller.
//
// REQUIRES: jdk17
// DEFINE: %{jars} = /usr/share/java/mockito-core.jar:/usr/share/java/byte-buddy.jar:/usr/share/java/byte-buddy-agent.jar
// RUN: rm -rf %t && %javac --release 8 -cp %{jars} -d %t %s && mkdir %t/mockito-extensions
// RUN: echo mock-maker-inline > %t/mockito-extensions/org.mockito.plugins.MockMaker
// RUN: %hunch run -Xbatch -XX:+PrintCompilation '-XX:CompileCommand=compileonly,Mocks*::*' -cp %{jars}:%t Mocks | FileCheck %s
//
// CHECK: {{ 4 +}}Mocks$Account::fee
// CHECK: {{ 4 +}}Mocks::total
// CHECK: real 30
// CHECK: mocked 1000, real 30
// CHECK: hot again: mocked 1000, real 30
import static org.mockito.Mockito.*;

public class Mocks {
    static final class Account {
        int fee(int amount) {
            int fee = 0;
            for (int i = 0; i < 3; i++) fee += amount;
            return fee;
        }
    }

    static int total(Account account) { return account.fee(10); }

    public static void main(String[] args) {
        Account real = new Account();
        for (int i = 0; i < 50_000; i++) total(real);
        System.out.println("real " + total(real));

        Account mock = mock(Account.class);
        when(mock.fee(anyInt())).thenReturn(1000);
        System.out.println("mocked " + total(mock) + ", real " + total(real));
        verify(mock).fee(10);
        for (int i = 0; i < 50_000; i++) total(real);
        System.out.println("hot again: mocked " + total(mock) + ", real " + total(real));
    }
}
