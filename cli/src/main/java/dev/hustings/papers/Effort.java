package dev.hustings.papers;

import java.util.Arrays;

/** How much a reproduction samples. */
public enum Effort {
    /** About a fiftieth of the work. It shows the shapes, and is too little to judge a claim. */
    QUICK,
    /** Enough that no verdict hangs on the seed. */
    STANDARD,
    /** As standard, but with the thesis's 100n rings at each size for its section 4.4. That takes hours. */
    THESIS;

    private static final int QUICK_SHARE = 50;

    int samples(int standard) {
        return this == QUICK ? Math.max(1, standard / QUICK_SHARE) : standard;
    }

    int[] sizes(int... ascending) {
        return Arrays.copyOf(ascending, ascending.length - (this == QUICK ? 1 : 0));
    }
}
