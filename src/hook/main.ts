export async function main(_host: string, _event?: string): Promise<void> {}
