// A program that does nothing: the flash that field.c starts from.

int main(void) {
    return 0;
}
