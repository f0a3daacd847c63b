package dev.pakfs.patch.pack;

import dev.pakfs.patch.inventory.ContainerFormat;
import dev.pakfs.vfs.tree.Names;
import java.util.stream.Stream;

/** The folder that a container's paths are relative to, in the engine's spelling, such as {@code ../../../Game/}. */
final class MountPoints {
    private MountPoints() {}

    /** What the user typed, with forward slashes and a last one. A bare folder is taken from the root of the build. */
    static String parse(String typed) {
        String folder = withSlashes(typed);
        return folder.startsWith("../") || (folder.startsWith("/") && !typed.isEmpty()) || folder.contains(":")
                ? folder
                : ContainerFormat.ROOT + prefixOf(folder);
    }

    /** The mount point, cut back until all the paths lie below it. */
    static String widened(String mountPoint, Stream<String> paths) {
        String widest = paths.reduce(withSlashes(mountPoint), MountPoints::widened);
        return widest.length() <= 1 ? ContainerFormat.ROOT : widest;
    }

    private static String widened(String mountPoint, String path) {
        return contains(mountPoint, path)
                ? mountPoint
                : widened(mountPoint.substring(0, mountPoint.lastIndexOf('/', mountPoint.length() - 2) + 1), path);
    }

    /** What a mount point puts in front of its entries' paths in the tree. */
    static String prefixOf(String mountPoint) {
        String folder = Names.normalize(mountPoint);
        return folder.isEmpty() ? "" : folder + "/";
    }

    static boolean contains(String mountPoint, String path) {
        return mountPoint.equals(ContainerFormat.ROOT) || Names.fold(path).startsWith(Names.fold(prefixOf(mountPoint)));
    }

    private static String withSlashes(String mountPoint) {
        String slashed = mountPoint.replace('\\', '/');
        return slashed.endsWith("/") ? slashed : slashed + "/";
    }
}
