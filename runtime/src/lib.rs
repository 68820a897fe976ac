//! State machines with time and motion.
