export default function Layout({ children }) {
  return (
    <html lang="en" suppressHydrationWarning>
      <body>
        <h1>Shop</h1>
        {children}
      </body>
    </html>
  );
}
