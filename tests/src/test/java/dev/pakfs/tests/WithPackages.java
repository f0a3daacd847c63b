package dev.pakfs.tests;

import com.google.gson.JsonElement;
import dev.pakfs.bench.cooked.Cooked;
import dev.pakfs.bench.cooked.LegacyLayout;
import dev.pakfs.bench.cooked.ZenLayout;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;

/** A test that writes packages. */
abstract class WithPackages extends Mounting {
    @Override
    @BeforeEach
    void checkFuse() {
        mnt = temp.resolve("mnt");
    }

    /** An IoStore container of the newest layout. */
    Path zen(String name, Cooked... packages) {
        Sample store = sample(name);
        Arrays.stream(packages).forEach(cooked -> store.add(cooked, ZenLayout.UE5_6));
        return store.write();
    }

    Path legacy(String name, Cooked... packages) {
        Sample pak = sample(name);
        Arrays.stream(packages)
                .forEach(cooked -> pak.file(Cooked.path(cooked.name()), LegacyLayout.UE4_27.write(cooked, false)));
        return pak.write();
    }

    /** Of the kind that the name's extension says. */
    Path packages(String name, Cooked... packages) {
        return name.endsWith(".pak") ? legacy(name, packages) : zen(name, packages);
    }

    static List<String> field(JsonElement rows, String name) {
        return rows.getAsJsonArray().asList().stream()
                .map(row -> row.getAsJsonObject().get(name))
                .map(value -> value.isJsonNull() ? null : value.getAsString())
                .toList();
    }
}
