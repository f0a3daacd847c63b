package dev.pakfs.vfs.tree;

import dev.pakfs.vfs.read.Dispatcher;
import java.util.function.Consumer;

/**
 * What a format needs in order to open a container. Warnings arrive as whole lines, and {@code header} is given
 * the container's header as soon as that is read, so that even a locked one can be described.
 */
public record OpenContext(
        KeyRing keys, Dispatcher dispatcher, Consumer<String> warnings, Consumer<Container.Header> header) {

    public void warn(String container, String text) {
        warnings.accept(container + ": " + text);
    }
}
