package dev.hustings.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextTest {
    @ParameterizedTest
    @ValueSource(longs = {0, 999, -999, 1000, -1000, 123_456, -123_456, 1_234_567, Long.MAX_VALUE, Long.MIN_VALUE})
    void digitsAreGroupedInThrees(long number) {
        assertThat(Text.grouped(number)).isEqualTo(String.format(Locale.ROOT, "%,d", number));
    }
}
