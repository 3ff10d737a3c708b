package dev.hustings.memory;

/** A message that carries a process's write to either memory. A fault plan can aim at a state by it. */
public interface Writing {
    Object state();
}
