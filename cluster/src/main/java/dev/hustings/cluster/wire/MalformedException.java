package dev.hustings.cluster.wire;

import dev.hustings.input.Text;

/** Internal: bytes that do not hold what they should. Nothing of them has been used. */
public final class MalformedException extends RuntimeException {
    public MalformedException(String why) {
        super(Text.oneLine(why));
    }

    public MalformedException(String why, Throwable cause) {
        super(Text.oneLine(why), cause);
    }
}
