export const CAPACITY = 29;
