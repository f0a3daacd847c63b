package dev.pakfs.bench;

import dev.pakfs.bench.oodle.OodleSpeed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The entry of {@code scripts/bench}: the table of suites. */
public final class Bench {
    private Bench() {}

    /** The first argument is the root of the checkout. */
    public static void main(String[] arguments) throws Exception {
        var work = new BenchFolder(Path.of(arguments[0]));
        BenchSettings settings = BenchSettings.parse(List.of(arguments).subList(1, arguments.length));
        var mounts = new MountSuites(work, settings);
        var packages = new PackageSuites(work, settings);
        var buildView = new BuildViewSuites(work, settings);
        var sizes = new SizeSuites(work, settings);
        List<Suite> suites = new ArrayList<>(List.of(
                new Suite(
                        "zstd",
                        "the loads, beside squashfuse_ll, the kernel's squashfs and the local disk",
                        mounts::zstd),
                new Suite("zlib", "the loads on zlib, beside squashfuse_ll on gzip", mounts::zlib),
                new Suite("lz4", "the loads on LZ4, beside the kernel's EROFS and erofsfuse", mounts::lz4),
                new Suite("cold", "the loads on zstd, with the images dropped from the page cache", mounts::coldDisk),
                new Suite("oodle", "the loads on Oodle beside zlib; needs ../shared", mounts::oodle),
                new Suite(
                        "decoder",
                        "the Oodle decoder alone, beside zstd-jni; needs ../shared",
                        new OodleSpeed(work.fixtures())::print),
                new Suite("costs", "what encryption, 50 layers and the fileopen log cost", mounts::costs),
                new Suite("extract", "extract, beside unsquashfs", new ExtractSuite(work, settings)::run),
                new Suite(
                        "start",
                        "ls, cat, which and show, beside --version; needs ../shared",
                        new StartSuite(work, settings)::run),
                new Suite(
                        "reads",
                        "a container and loose files in the build view, beside the plain folder",
                        buildView::reads),
                new Suite("client", "a whole client run in the build view, also from a cold disk", buildView::client),
                new Suite("picture", "a BC7 texture as a PNG, beside Pillow", new PictureSuite(work, settings)::run),
                new Suite("why", "why, on graphs of up to 400,000 packages", packages::why),
                new Suite("prefetch", "a client that loads packages, with and without prefetch", packages::prefetch),
                new Suite(
                        "decoded",
                        "the decoded view of 200,000 packages, beside the asset view; needs ../shared",
                        new DecodedSuite(work, settings)::run),
                new Suite("small", "time to mounted, memory and idle CPU of a small build", sizes::small),
                new Suite("large", "time to mounted and memory of a million files", sizes::large),
                new Suite("scale", "time and memory at 1 and 10 million files", sizes::scale)));
        suites.addAll(new PatchSuites(work, settings).all());
        suites.addAll(new RemoteSuites(work, settings).all());
        if (!suites.stream().map(Suite::name).toList().containsAll(settings.suites())) {
            System.out.println("Usage: scripts/bench [SUITE...] [OPTIONS]\n\nAll suites run if none is named.\n");
            suites.forEach(suite -> System.out.printf("  %-17s %s%n", suite.name(), suite.summary()));
            System.out.print("\n" + BenchSettings.OPTIONS);
            System.exit(settings.suites().contains("--help") ? 0 : 2);
        }
        try {
            for (Suite suite : suites) {
                if (settings.suites().isEmpty() || settings.suites().contains(suite.name())) {
                    suite.body().run();
                }
            }
        } catch (IOException e) {
            System.err.println("bench: " + e.getMessage());
            System.exit(1);
        }
    }
}
