package dev.pakfs.mount.platform;

import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** The JDK's {@code sun.misc.Signal}. It is called by reflection, because javac warns of it and cannot be told not to. */
final class JvmSignal {
    private static final String TYPE = "sun.misc.Signal";

    private JvmSignal() {}

    /** The system's number for a name such as {@code USR1}. */
    static int number(String name) {
        try {
            return (Integer) Class.forName(TYPE).getMethod("getNumber").invoke(signal(name));
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("no signal " + name, e);
        }
    }

    /** Runs the handler at each such signal, and gives what puts the earlier handler back. */
    static Runnable handle(String name, Runnable handler) {
        Object proxy = Proxy.newProxyInstance(
                JvmSignal.class.getClassLoader(), new Class<?>[] {handlerType()}, (self, method, arguments) -> {
                    handler.run();
                    return null;
                });
        Object earlier = install(name, proxy);
        return earlier == null ? () -> {} : () -> install(name, earlier);
    }

    /** Gives the earlier handler, or null if this JVM keeps the signal to itself, as with {@code -Xrs}. */
    private static @Nullable Object install(String name, Object handler) {
        try {
            Class<?> type = Class.forName(TYPE);
            return type.getMethod("handle", type, handlerType()).invoke(null, signal(name), handler);
        } catch (ReflectiveOperationException e) {
            return null;
        }
    }

    private static Object signal(String name) throws ReflectiveOperationException {
        return Class.forName(TYPE).getConstructor(String.class).newInstance(name);
    }

    private static Class<?> handlerType() {
        try {
            return Class.forName(TYPE + "Handler");
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException("this Java lacks the module jdk.unsupported", e);
        }
    }
}
