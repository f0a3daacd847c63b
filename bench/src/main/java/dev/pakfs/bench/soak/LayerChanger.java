package dev.pakfs.bench.soak;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Random;

/** Adds and removes layers at random. Now and then it adds one more container, and damages it in the next of four ways. */
final class LayerChanger {
    private static final int DAMAGE_EVERY = 4;
    private static final int DAMAGE_MILLIS = 300;

    private final SoakSetup setup;
    private final SoakMount mount;
    private final SoakLayers layers;
    private final LayerHistory history;
    private final SoakFindings findings;
    private final Random random = new Random(1);
    private int steps;
    private int changes;

    private enum Damage {
        TRUNCATE,
        OVERWRITE,
        REPLACE,
        OVERWRITE_AND_DELETE
    }

    LayerChanger(SoakSetup setup, SoakMount mount, SoakLayers layers, LayerHistory history, SoakFindings findings) {
        this.setup = setup;
        this.mount = mount;
        this.layers = layers;
        this.history = history;
        this.findings = findings;
    }

    int count() {
        return changes;
    }

    int damaged() {
        return findings.damage.get() / 2;
    }

    void step() throws IOException, InterruptedException {
        if (!setup.changesLayers()) {
            Thread.sleep(DAMAGE_MILLIS);
            return;
        } else if (steps++ % DAMAGE_EVERY != 0) {
            int layer = random.nextInt(SoakLayers.BASES, SoakLayers.DAMAGED_LAYER);
            // In the build view the source that was added last wins, so it must also be the highest.
            if (setup.isBuildView() && !isMounted(layer)) {
                removeFrom(layer);
            }
            toggle(layer);
            return;
        }
        toggle(SoakLayers.DAMAGED_LAYER);
        Thread.sleep(random.nextInt(DAMAGE_MILLIS));
        Damage damage = Damage.values()[damaged() % Damage.values().length];
        findings.damage.incrementAndGet();
        damageFile(damage, layers.container(SoakLayers.DAMAGED_LAYER));
        Thread.sleep(DAMAGE_MILLIS);
        toggle(SoakLayers.DAMAGED_LAYER);
        findings.damage.incrementAndGet();
        layers.write(SoakLayers.DAMAGED_LAYER);
    }

    void removeAll() throws IOException, InterruptedException {
        removeFrom(setup.firstLayers());
    }

    private void removeFrom(int lowest) throws IOException, InterruptedException {
        for (int layer = lowest; layer < SoakLayers.DAMAGED_LAYER; layer++) {
            if (isMounted(layer)) {
                toggle(layer);
            }
        }
    }

    private boolean isMounted(int layer) {
        return (history.mounted() >> layer & 1) == 1;
    }

    private void toggle(int layer) throws IOException, InterruptedException {
        int next = history.mounted() ^ 1 << layer;
        history.begin(next);
        mount.layer((next >> layer & 1) == 1 ? "add" : "remove", layers.source(layer));
        history.end();
        changes++;
    }

    private void damageFile(Damage damage, Path container) throws IOException {
        byte[] noise = new byte[(int) Files.size(container)];
        random.nextBytes(noise);
        switch (damage) {
            case TRUNCATE -> {
                try (var file = new RandomAccessFile(container.toFile(), "rw")) {
                    file.setLength(noise.length / 3);
                }
            }
            case OVERWRITE -> Files.write(container, noise, StandardOpenOption.WRITE);
            case REPLACE ->
                Files.move(
                        Files.write(container.resolveSibling("noise"), noise),
                        container,
                        StandardCopyOption.ATOMIC_MOVE);
            case OVERWRITE_AND_DELETE -> Files.delete(Files.write(container, noise, StandardOpenOption.WRITE));
        }
    }
}
