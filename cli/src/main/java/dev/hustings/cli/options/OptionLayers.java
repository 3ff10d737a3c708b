package dev.hustings.cli.options;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigValueFactory;
import dev.hustings.files.Hocon;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns options into layers of a scenario, so that a refusal names the option as it would a file's line. */
public final class OptionLayers {
    private OptionLayers() {}

    /** {@code keys} holds the values of options by their scenario keys; null ones are left out. */
    public static List<Config> of(Map<String, @Nullable String> keys, List<String> faults) {
        List<Config> layers = new ArrayList<>();
        keys.forEach((key, value) -> {
            if (value != null) {
                layers.add(ConfigValueFactory.fromAnyRef(value, "--" + key).atKey(key));
            }
        });
        faults.forEach(fault -> layers.add(Hocon.parse(fault, "--fault").atKey("faults")));
        return layers;
    }
}
