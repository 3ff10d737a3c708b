package dev.hustings.chordal;

/** The strength of a kingdom: its level, and then its king's id. */
record Status(int level, long king) {
    boolean beats(Status other) {
        return level != other.level ? level > other.level : king > other.king;
    }

    Status promoted() {
        return new Status(level + 1, king);
    }
}
