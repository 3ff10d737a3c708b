package dev.hustings.layers;

import dev.hustings.algorithm.Knowledge;
import dev.hustings.input.Names;

/** Internal: a setting that is {@code on} unless the user says {@code off}. */
public enum Switch {
    ON,
    OFF;

    public static boolean isOn(Knowledge known, String key) {
        return Names.find("value of " + key, known.text(key).orElse("on"), Switch.class) == ON;
    }
}
